/* HDU 2184, Hanoi VIII: the three pegs after m moves.

   The largest disk of a tower of d moves once, at move 2^(d-1). Until then it is on the first peg,
   and the smaller disks are on their way to the spare one. From then on it is on the last peg, and
   they are on their way from the spare one. So place the disks from the largest down. */
#include <stdio.h>

static int pegs[3][63], heights[3];

/* Judges disagree on scanf's format for 64 bits, so the digits are added up here. */
static long long read_long(void)
{
    char digits[20];
    long long value = 0;
    int i;
    if (scanf("%19s", digits) != 1) return 0;
    for (i = 0; digits[i] != '\0'; i++) value = 10 * value + (digits[i] - '0');
    return value;
}

static void swap(int *a, int *b)
{
    int old_a = *a;
    *a = *b;
    *b = old_a;
}

static void put(int disk, int peg)
{
    pegs[peg][heights[peg]++] = disk;
}

static void place_disks(int n, long long moves)
{
    int from = 0, via = 1, to = 2, disk;
    heights[0] = heights[1] = heights[2] = 0;
    for (disk = n; disk >= 1; disk--) {
        long long middle = (long long)1 << (disk - 1);
        if (moves < middle) {
            put(disk, from);
            swap(&via, &to);
        } else {
            put(disk, to);
            moves -= middle;
            swap(&from, &via);
        }
    }
}

static void print_peg(int peg)
{
    int i;
    printf("%d", heights[peg]);
    for (i = 0; i < heights[peg]; i++) printf(" %d", pegs[peg][i]);
    printf("\n");
}

int main(void)
{
    int queries, n, peg;
    if (scanf("%d", &queries) != 1) return 1;
    while (queries-- > 0 && scanf("%d", &n) == 1) {
        long long m = read_long();
        place_disks(n, m);
        for (peg = 0; peg < 3; peg++) print_peg(peg);
    }
    return 0;
}
