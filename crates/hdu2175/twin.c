/* HDU 2175, Hanoi IX: the disk of move m is m's lowest set bit. C89 and C++98. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned long long u64;

#define BLOCK 65536
#define AHEAD 32 /* Longer than any token. */
/* White space, Ctrl-Z, a plus sign, or part of a byte-order mark or pasted space. */
#define IS_BLANK(c) ((c) <= ' ' || (c) == '+' || (c) > 127)
#define EACH (~(u64)0 / 255) /* 1 in every byte. */
#define FOUR(p) (u64)((p)[0] | (p)[1] << 8 | (p)[2] << 16 | (unsigned)(p)[3] << 24)

static unsigned char input[BLOCK + AHEAD], *next = input, *end = input;
static char output[BLOCK + 512], *out = output;

static void flush(void)
{
    fwrite(output, 1, out - output, stdout);
    if (fflush(stdout) || ferror(stdout)) exit(1);
    out = output;
}

static void finish(int status)
{
    flush();
    exit(status);
}

/* Moves to the next token, with all of it in memory. The end of the input ends the run. */
static void seek(void)
{
    for (;; next++) {
        if (end - next < AHEAD) {
            size_t kept = end - next;
            next = (unsigned char *)memmove(input, next, kept);
            end = next + kept + fread(next + kept, 1, BLOCK - kept, stdin);
            *end = 0;
            if (next == end) finish(0);
        }
        if (!IS_BLANK(*next)) return;
    }
}

/* Reads eight digits at a time: a loop over single ones ends where no processor can predict. */
static u64 read_number(u64 low, u64 high)
{
    static const u64 tens[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    u64 value = 0, stops;
    unsigned char *p;
    if (end - next < AHEAD || IS_BLANK(*next)) seek();
    p = next;
    do {
        u64 x = (FOUR(p) | FOUR(p + 4) << 32) ^ EACH * '0', count;
        stops = (x | (x + EACH * 118)) & EACH * 128; /* The top bit of each byte over 9. */
        count = (((stops - 1) & ~stops) >> 7 & EACH) * EACH >> 56; /* The bytes before the first. */
        x = x << (32 - 4 * count) << (32 - 4 * count);
        x = (x * 10 + (x >> 8)) & ~(u64)0 / 257; /* 1 2 3 4 5 6 7 8 becomes 12 34 56 78, */
        x = (x * 100 + (x >> 16)) & ~(u64)0 / 65537; /* then 1234 5678. */
        value = value * tens[count] + (unsigned)(x * 10000 + (x >> 32));
        p += count;
    } while (!stops);
    if (!IS_BLANK(*p) || p - next > 19 || value < low || value > high) finish(1);
    next = p + (p < end);
    return value;
}

/* A short cut for a number of one or two digits, with one space after it. */
static int read_disks(unsigned low)
{
    unsigned first = next[0] - '0', second = next[1] - '0', two = second < 10;
    unsigned n = first + two * (9 * first + second);
    if (end - next < AHEAD || first > 9 || next[1 + two] != ' ' || n < low || n > 63)
        return (int)read_number(low, 63);
    next += 2 + two;
    return n;
}

int main(void)
{
    /* Powers of two all differ modulo 67, so a bit's remainder finds its answer. */
    static char answer[67][8];
    int length[67], disk, n;
    for (disk = 1; disk <= 64; disk++) {
        u64 key = ((u64)1 << (disk - 1)) % 67;
        length[key] = sprintf(answer[key], "%d\n", disk);
    }
    while ((n = read_disks(0)) != 0) {
        u64 m = read_number(1, ((u64)1 << n) - 1);
        u64 key = (m & (0 - m)) % 67;
        memcpy(out, answer[key], 8);
        out += length[key];
        if (out >= output + BLOCK) flush();
    }
    read_number(0, 0);
    finish(0);
    return 0;
}
