/* HDU 2184, Hanoi VIII: the pegs after m moves. C89 and C++98. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned long long u64;

#define BLOCK 65536
#define AHEAD 32 /* Longer than any token. */
/* White space, Ctrl-Z, a plus sign, or part of a byte-order mark or pasted space. */
#define IS_BLANK(c) ((c) <= ' ' || (c) == '+' || (c) > 127)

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

static u64 read_number(u64 low, u64 high)
{
    u64 value = 0;
    unsigned char *p;
    if (end - next < AHEAD || IS_BLANK(*next)) seek();
    for (p = next; *p >= '0' && *p <= '9'; p++) value = 10 * value + (*p - '0');
    if (!IS_BLANK(*p) || p - next > 19 || value < low || value > high) finish(1);
    next = p + (p < end);
    return value;
}

/* A peg is a set, with bit d - 1 for disk d. This is the text for each value of each byte. */
static struct Text { char bytes[30], length, count; } texts[8][256];

static void fill_texts(void)
{
    int i, bit;
    for (i = 0; i < 8 * 256; i++) {
        struct Text *text = &texts[i / 256][i % 256];
        for (bit = 7; bit >= 0; bit--) {
            if (!(i >> bit & 1)) continue;
            text->length += sprintf(text->bytes + text->length, " %d", i / 256 * 8 + bit + 1);
            text->count++;
        }
    }
}

static void print_peg(u64 disks)
{
    char *p = out;
    int count = 0, i;
    for (i = 0; i < 8; i++) count += texts[i][disks >> 8 * i & 255].count;
    *p = (char)('0' + count / 10);
    p += count >= 10;
    *p++ = (char)('0' + count % 10);
    for (i = 7; i >= 0; i--) {
        const struct Text *text = &texts[i][disks >> 8 * i & 255];
        memcpy(p, text->bytes, 24);
        p += text->length;
    }
    *p++ = '\n';
    out = p;
}

/* A disk is on the peg of the next larger one if their bits in m agree, and else 1 or 2 pegs on.
   So its peg is the sum of those steps modulo 3, taken here for all disks at once. */
static void print_state(int n, u64 m)
{
    u64 differ = m ^ m >> 1, ones = differ & ~(m ^ ~(u64)0 / 3 << n % 2), twos = differ & ~ones;
    int covered;
    for (covered = 1; covered < 64; covered *= 2) {
        u64 high_ones = ones >> covered, high_twos = twos >> covered;
        u64 unlike = (ones | high_twos) ^ (twos | high_ones), sum = (twos | high_twos) ^ unlike;
        twos = (ones | high_ones) ^ unlike;
        ones = sum;
    }
    print_peg((((u64)1 << n) - 1) & ~(ones | twos));
    print_peg(ones);
    print_peg(twos);
}

int main(void)
{
    u64 queries = read_number(0, ~(u64)0);
    fill_texts();
    while (queries-- > 0) {
        int n = (int)read_number(1, 63);
        u64 last = ((u64)1 << n) - 1, m = read_number(0, last);
        print_state(n, m);
        if (out >= output + BLOCK) flush();
    }
    finish(0);
    return 0;
}
