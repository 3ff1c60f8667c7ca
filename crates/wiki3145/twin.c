/* wikioi 3145, Tower of Hanoi: every move. C89 and C++98. */
#include <stdio.h>
#include <stdlib.h>

/* A tower of this many disks makes the same few trips over and over, so their text is kept. */
#define SMALL 12

static char trips[3][3][16 << SMALL];
static size_t lengths[3][3];

static char *describe_move(char *text, int disk, int from, int to)
{
    return text + sprintf(text, "%d from %c to %c\n", disk, 'A' + from, 'A' + to);
}

/* Clear the smaller disks to the spare peg, move disk n, and bring them after it. */
static char *describe(char *text, int n, int from, int via, int to)
{
    if (n == 0) return text;
    text = describe(text, n - 1, from, to, via);
    text = describe_move(text, n, from, to);
    return describe(text, n - 1, via, from, to);
}

/* The same recursion, printing as it goes. */
static void carry(int n, int from, int via, int to)
{
    char move[32], *trip = trips[from][to];
    if (n > SMALL) {
        carry(n - 1, from, to, via);
        fwrite(move, 1, describe_move(move, n, from, to) - move, stdout);
        carry(n - 1, via, from, to);
        return;
    }
    if (lengths[from][to] == 0) lengths[from][to] = describe(trip, n, from, via, to) - trip;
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
