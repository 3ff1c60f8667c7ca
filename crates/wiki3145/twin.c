/* wikioi 3145, Tower of Hanoi: every move, for judges that take no Rust. C89 and C++98. */
#include <stdio.h>

/* Clear the smaller disks to the spare peg, move disk n, and bring them after it. */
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
    if (scanf("%*[^0-9]") == EOF) return 1; /* Skips a byte-order mark. */
    if (scanf("%d", &n) != 1) return 1;
    printf("%ld\n", (1L << n) - 1);
    carry(n, 'A', 'B', 'C');
    return 0;
}
