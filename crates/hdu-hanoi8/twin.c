/* HDU 2184, Hanoi VIII: the three pegs after m moves.

   Each disk has a bit of m. A disk is on the peg of the next larger one if their bits agree, and
   else 1 or 2 pegs on from it. So its own peg is the sum of those steps modulo 3.

   plain.c is a simpler solution, with scanf and printf. This one is tuned: it reads and writes in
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

/* Reads a number from low to high. Anything else ends the run with status 1. */
static u64 read_number(u64 low, u64 high)
{
    u64 value = 0;
    unsigned char *p;
    if (end - next < LOOK_AHEAD || IS_BLANK(*next)) seek_token();
    for (p = next; *p >= '0' && *p <= '9'; p++) value = 10 * value + (*p - '0');
    /* Up to 19 digits cannot overflow. */
    if (!IS_BLANK(*p) || p - next > 19 || value < low || value > high) finish(1);
    next = p + (p < end);
    return value;
}

/* A peg is a set of disks, with bit d - 1 for disk d. Printing it disk by disk would take most of
   the time, so this holds the text, such as " 16 13 9", for each value of each of its 8 bytes. */
static struct Text { char bytes[30], length, disks; } texts[8][256];

#define TEXT_OF_BYTE(set, byte) (&texts[byte][(set) >> 8 * (byte) & 255])

static void fill_texts(void)
{
    int byte, value, bit;
    for (byte = 0; byte < 8; byte++) {
        for (value = 0; value < 256; value++) {
            struct Text *text = &texts[byte][value];
            for (bit = 7; bit >= 0; bit--) {
                if (!(value >> bit & 1)) continue;
                text->length += sprintf(text->bytes + text->length, " %d", 8 * byte + bit + 1);
                text->disks++;
            }
        }
    }
}

static void print_peg(u64 set)
{
    char *line = out;
    int count = 0, byte;
    for (byte = 0; byte < 8; byte++) count += TEXT_OF_BYTE(set, byte)->disks;
    /* The tens digit is always written, and is overwritten if it was not needed. */
    *line = (char)('0' + count / 10);
    line += count >= 10;
    *line++ = (char)('0' + count % 10);
    for (byte = 7; byte >= 0; byte--) {
        const struct Text *text = TEXT_OF_BYTE(set, byte);
        /* A copy of a fixed size needs no loop. The next text overwrites what is too much. */
        memcpy(line, text->bytes, 24);
        line += text->length;
    }
    *line++ = '\n';
    out = line;
}

/* Each disk gets a number modulo 3, held as two sets: the disks that have 1, and those with 2. */
static void print_state(int n, u64 m)
{
    /* First the number is the disk's step. Whether that is 1 or 2 depends on the disk's own bit,
       and on whether it is an odd or an even number of disks below the largest. */
    u64 every_other_disk = ~(u64)0 / 3 << n % 2, has_step = m ^ m >> 1;
    u64 ones = has_step & ~(m ^ every_other_disk), twos = has_step & ~ones;
    /* Then each disk adds the number of the disk 1 larger, 2 larger, 4 larger and so on. After six
       rounds it holds the sum of its own step and those of all larger disks. */
    int summed;
    for (summed = 1; summed < 64; summed *= 2) {
        u64 larger_ones = ones >> summed, larger_twos = twos >> summed;
        /* Addition modulo 3, for all disks at once. unlike has those whose two terms differ. */
        u64 unlike = (ones | larger_twos) ^ (twos | larger_ones);
        u64 new_ones = (twos | larger_twos) ^ unlike;
        twos = (ones | larger_ones) ^ unlike;
        ones = new_ones;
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
        print_state(n, read_number(0, ((u64)1 << n) - 1));
        if (out >= output + BUFFER_BYTES) flush();
    }
    finish(0);
    return 0;
}
