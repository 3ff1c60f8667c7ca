/* HDU 2175, Hanoi IX: which disk makes move m? It is the place of m's lowest set bit.

   plain.c is the same solution with scanf and printf. This one is tuned: it reads and writes in
   large blocks, and avoids branches that a processor cannot predict. It is C89 and C++98. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned long long u64;

#define BUFFER_BYTES 65536
#define LOOK_AHEAD 32 /* Longer than any token. */
/* White space, Ctrl-Z, a plus sign, or part of a byte-order mark or pasted space. */
#define IS_BLANK(c) ((c) <= ' ' || (c) == '+' || (c) > 127)

/* The input that is still unread lies from next to end, and a 0 follows it. */
static unsigned char input[BUFFER_BYTES + LOOK_AHEAD], *next = input, *end = input;
/* One more answer always fits past BUFFER_BYTES, so the room is checked once a query. */
static char output[BUFFER_BYTES + 512], *out = output;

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

/* Moves to the next token. The buffer is refilled early, so that all of a token is in it and no
   reader has to check for the end. The end of the input ends the run. */
static void seek_token(void)
{
    for (;; next++) {
        if (end - next < LOOK_AHEAD) {
            size_t kept = end - next;
            next = (unsigned char *)memmove(input, next, kept);
            end = next + kept + fread(next + kept, 1, BUFFER_BYTES - kept, stdin);
            *end = 0;
            if (next == end) finish(0);
        }
        if (!IS_BLANK(*next)) return;
    }
}

/* A loop over single digits ends where no processor can predict. So eight bytes are taken as one
   word, with the first in its lowest byte, and each step below works on all of them at once. */
#define FOUR_BYTES(p) (u64)((p)[0] | (p)[1] << 8 | (p)[2] << 16 | (unsigned)(p)[3] << 24)
#define IN_EACH_BYTE(value) (~(u64)0 / 255 * (value))
#define EVERY_OTHER_BYTE (~(u64)0 / 257)   /* 0x00ff00ff00ff00ff */
#define EVERY_OTHER_PAIR (~(u64)0 / 65537) /* 0x0000ffff0000ffff */

/* Reads a number from low to high. Anything else ends the run with status 1. */
static u64 read_number(u64 low, u64 high)
{
    static const u64 tens[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    u64 value = 0, non_digits;
    unsigned char *p;
    if (end - next < LOOK_AHEAD || IS_BLANK(*next)) seek_token();
    p = next;
    do {
        /* This turns '0' to '9' into 0 to 9, and any other byte into something larger. */
        u64 digits = (FOUR_BYTES(p) | FOUR_BYTES(p + 4) << 32) ^ IN_EACH_BYTE('0'), count;
        /* Adding 118 sets the top bit of a byte that is over 9. */
        non_digits = (digits | (digits + IN_EACH_BYTE(118))) & IN_EACH_BYTE(128);
        /* Each byte below the lowest such bit gets a 1, and a product sums them in the top byte. */
        count = (((non_digits - 1) & ~non_digits) >> 7 & IN_EACH_BYTE(1)) * IN_EACH_BYTE(1) >> 56;
        /* Push out what follows the digits. It takes two shifts, as one by 64 is undefined. */
        digits = digits << (32 - 4 * count) << (32 - 4 * count);
        /* Join neighbours: 1 2 3 4 5 6 7 8 becomes 12 34 56 78, then 1234 5678, then 12345678. */
        digits = (digits * 10 + (digits >> 8)) & EVERY_OTHER_BYTE;
        digits = (digits * 100 + (digits >> 16)) & EVERY_OTHER_PAIR;
        value = value * tens[count] + (unsigned)(digits * 10000 + (digits >> 32));
        p += count;
    } while (!non_digits);
    /* Up to 19 digits cannot overflow. */
    if (!IS_BLANK(*p) || p - next > 19 || value < low || value > high) finish(1);
    next = p + (p < end);
    return value;
}

/* Reads n. It nearly always has one or two digits and then a space, which needs no loop. */
static int read_disks(unsigned low)
{
    unsigned first = next[0] - '0', second = next[1] - '0', has_two = second < 10;
    unsigned n = first + has_two * (9 * first + second); /* first, or 10 * first + second */
    if (end - next < LOOK_AHEAD || first > 9 || next[1 + has_two] != ' ' || n < low || n > 63)
        return (int)read_number(low, 63);
    next += 2 + has_two;
    return n;
}

/* C89 cannot count trailing zeros. But m & -m is the lowest set bit of m, and the 64 powers of two
   all differ modulo 67, so that bit's remainder is a key into a small table. */
#define KEYS 67
#define KEY_OF_LOWEST_BIT(m) (((m) & (0 - (m))) % KEYS)

int main(void)
{
    /* There are only 64 answers, so the line for each is written once. */
    static char lines[KEYS][8];
    int lengths[KEYS], disk, n;
    for (disk = 1; disk <= 64; disk++) {
        u64 key = KEY_OF_LOWEST_BIT((u64)1 << (disk - 1));
        lengths[key] = sprintf(lines[key], "%d\n", disk);
    }
    while ((n = read_disks(0)) != 0) {
        u64 m = read_number(1, ((u64)1 << n) - 1), key = KEY_OF_LOWEST_BIT(m);
        /* A copy of a fixed size is one instruction. The next line overwrites what is too much. */
        memcpy(out, lines[key], 8);
        out += lengths[key];
        if (out >= output + BUFFER_BYTES) flush();
    }
    read_number(0, 0);
    finish(0);
    return 0;
}
