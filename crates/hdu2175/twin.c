/* HDU 2175, Hanoi IX: the disk of move m, for judges that take no Rust. C89 and C++98. */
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

/* Disk n makes the middle move. Either half is the solution for n - 1 disks. */
static int disk_of(int n, u64 m)
{
    u64 middle = (u64)1 << (n - 1);
    if (m == middle) return n;
    return disk_of(n - 1, m < middle ? m : m - middle);
}

int main(void)
{
    int n;
    while ((n = (int)read_number()) != 0) {
        u64 m = read_number();
        printf("%d\n", disk_of(n, m));
    }
    return 0;
}
