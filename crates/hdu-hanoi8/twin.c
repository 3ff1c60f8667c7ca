/* HDU 2184, Hanoi VIII: the pegs after m moves, for judges that take no Rust. C89 and C++98. */
#include <ctype.h>
#include <stdio.h>

typedef unsigned long long u64;

/* By hand, since judges disagree on the scanf format for 64 bits. 0 at the end of the input. */
static u64 read_number(void)
{
    u64 value = 0;
    int c = getchar();
    while (c != EOF && !isdigit(c)) c = getchar();
    for (; isdigit(c); c = getchar()) value = value * 10 + (c - '0');
    return value;
}

static int disks[3][63], height[3];

/* Disk n makes the middle move. The others go to the spare peg before it, and follow it after. */
static void place(int n, u64 m, int from, int via, int to)
{
    u64 middle;
    if (n == 0) return;
    middle = (u64)1 << (n - 1);
    if (m < middle) {
        disks[from][height[from]++] = n;
        place(n - 1, m, from, to, via);
    } else {
        disks[to][height[to]++] = n;
        place(n - 1, m - middle, via, from, to);
    }
}

int main(void)
{
    u64 queries = read_number();
    while (queries-- > 0) {
        int n = (int)read_number(), peg, i;
        height[0] = height[1] = height[2] = 0;
        place(n, read_number(), 0, 1, 2);
        for (peg = 0; peg < 3; peg++) {
            printf("%d", height[peg]);
            for (i = 0; i < height[peg]; i++) printf(" %d", disks[peg][i]);
            putchar('\n');
        }
    }
    return 0;
}
