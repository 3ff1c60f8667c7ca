/* HDU 2511, Hanoi X: move m as "disk from to", for judges that take no Rust. C89 and C++98. */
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

/* Disk n makes the middle move. The others go to the spare peg before it, and follow it after. */
static void print_move(int n, u64 m, int from, int via, int to)
{
    u64 middle = (u64)1 << (n - 1);
    if (m == middle) printf("%d %d %d\n", n, from, to);
    else if (m < middle) print_move(n - 1, m, from, to, via);
    else print_move(n - 1, m - middle, via, from, to);
}

int main(void)
{
    u64 queries = read_number();
    while (queries-- > 0) {
        int n = (int)read_number();
        print_move(n, read_number(), 1, 2, 3);
    }
    return 0;
}
