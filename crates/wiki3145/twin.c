/* wikioi 3145, Tower of Hanoi: the number of moves, and then every move.

   To carry a tower, carry all but its largest disk to the spare peg, move that disk, and carry the
   others back on top of it.

   plain.c is just that. This one is tuned: deep in the recursion the same small tower makes the
   same few trips over and over, so the text of each trip is made once. It is C89 and C++98. */
#include <stdio.h>
#include <stdlib.h>

#define SMALL_TOWER 12
#define LINE_BYTES 16 /* Enough for a move of such a tower. */

/* The text of the trip from one peg to another, and its length, which is 0 until it is made. */
static char trips[3][3][LINE_BYTES << SMALL_TOWER];
static size_t lengths[3][3];

/* Writes one move at text, and returns the end of it. */
static char *describe_move(char *text, int disk, int from, int to)
{
    return text + sprintf(text, "%d from %c to %c\n", disk, 'A' + from, 'A' + to);
}

/* Writes all the moves of a small tower at text, and returns the end of them. */
static char *describe_trip(char *text, int n, int from, int via, int to)
{
    if (n == 0) return text;
    text = describe_trip(text, n - 1, from, to, via);
    text = describe_move(text, n, from, to);
    return describe_trip(text, n - 1, via, from, to);
}

/* Prints the moves of any tower. The recursion stops at the small one, whose trip it copies. */
static void carry(int n, int from, int via, int to)
{
    char move[32], *trip = trips[from][to];
    if (n > SMALL_TOWER) {
        carry(n - 1, from, to, via);
        fwrite(move, 1, describe_move(move, n, from, to) - move, stdout);
        carry(n - 1, via, from, to);
        return;
    }
    if (lengths[from][to] == 0)
        lengths[from][to] = describe_trip(trip, n, from, via, to) - trip;
    fwrite(trip, 1, lengths[from][to], stdout);
    if (ferror(stdout)) exit(1);
}

/* White space, Ctrl-Z, a plus sign, or part of a byte-order mark or pasted space. */
static int is_blank(int c)
{
    return c <= ' ' || c == '+' || c > 127;
}

int main(void)
{
    int n = 0, c = getchar();
    while (c != EOF && is_blank(c)) c = getchar();
    if (c == EOF) return 0;
    for (; !is_blank(c); c = getchar()) {
        n = 10 * n + c - '0';
        if (c < '0' || c > '9' || n > 30) return 1;
    }
    printf("%ld\n", (1L << n) - 1);
    carry(n, 0, 1, 2);
    return fflush(stdout) || ferror(stdout);
}
