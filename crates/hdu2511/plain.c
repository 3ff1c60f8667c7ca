/* HDU 2511, Hanoi X: move m, as "disk from to".

   The largest disk of a tower of d moves once, in the middle, at move 2^(d-1). Before that the
   smaller disks go to the spare peg, and after it they come from there. So follow the half that
   holds move m, one disk smaller each time, until m is the middle. */
#include <stdio.h>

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

static void print_move(int n, long long move)
{
    int from = 1, via = 2, to = 3, disk;
    for (disk = n; disk >= 1; disk--) {
        long long middle = (long long)1 << (disk - 1);
        if (move == middle) {
            printf("%d %d %d\n", disk, from, to);
            return;
        }
        if (move < middle) {
            swap(&via, &to);
        } else {
            move -= middle;
            swap(&from, &via);
        }
    }
}

int main(void)
{
    int queries, n;
    if (scanf("%d", &queries) != 1) return 1;
    while (queries-- > 0 && scanf("%d", &n) == 1) {
        long long m = read_long();
        print_move(n, m);
    }
    return 0;
}
