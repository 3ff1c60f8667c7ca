/* wikioi 3145, Tower of Hanoi: the number of moves, and then every move.

   To carry a tower, carry all but its largest disk to the spare peg, move that disk, and carry the
   others back on top of it. Each disk doubles the moves and adds one, which makes 2^n - 1. */
#include <stdio.h>

static void carry(int n, char from, char via, char to)
{
    if (n == 0) return;
    carry(n - 1, from, to, via);
    printf("%d from %c to %c\n", n, from, to);
    carry(n - 1, via, from, to);
}

int main(void)
{
    int n;
    int moves;
    if (scanf("%d", &n) != 1) return 1;
    moves = (1 << n) - 1;
    printf("%d\n", moves);
    carry(n, 'A', 'B', 'C');
    return 0;
}
