/* HDU 2175, Hanoi IX: which disk makes move m?

   Disk 1 makes every odd move. Take it away, and the even moves are those of a tower with one disk
   fewer. So halve m until it is odd, and go one disk up each time: 12, 6, 3 gives disk 3. */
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

static int disk_of_move(int n, long long move)
{
    int disk = 1;
    while (disk < n && move % 2 == 0) {
        move /= 2;
        disk++;
    }
    return disk;
}

int main(void)
{
    int n;
    while (scanf("%d", &n) == 1 && n != 0) {
        long long m = read_long();
        printf("%d\n", disk_of_move(n, m));
    }
    return 0;
}
