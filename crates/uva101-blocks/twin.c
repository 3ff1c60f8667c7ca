/* UVa 101, The Blocks Problem: uncover a, uncover b, carry. C89 and C++98. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLOCK 65536
#define AHEAD 32 /* Longer than any token. */
/* White space, Ctrl-Z, a plus sign, or part of a byte-order mark or pasted space. */
#define IS_BLANK(c) ((c) <= ' ' || (c) == '+' || (c) > 127)
#define MAX_BLOCKS 100
#define TABLE (-1)

static unsigned char input[BLOCK + AHEAD], *next = input, *end = input;

/* Each stack is a linked list, from its top block down to the table. */
static int n, position[MAX_BLOCKS], below[MAX_BLOCKS], top[MAX_BLOCKS];

static void print_up_to(int block)
{
    if (block == TABLE) return;
    print_up_to(below[block]);
    printf(" %d", block);
}

static void print_world(void)
{
    int at;
    for (at = 0; at < n; at++) {
        printf("%d:", at);
        print_up_to(top[at]);
        putchar('\n');
    }
    n = 0; /* No world is open. */
    if (fflush(stdout) || ferror(stdout)) exit(1);
}

static void finish(void)
{
    print_world();
    exit(0);
}

/* Moves to the next token, with all of it in memory. */
static void seek(void)
{
    for (;; next++) {
        if (end - next < AHEAD) {
            size_t kept = end - next;
            next = (unsigned char *)memmove(input, next, kept);
            end = next + kept + fread(next + kept, 1, BLOCK - kept, stdin);
            *end = 0;
            if (next == end) finish();
        }
        if (!IS_BLANK(*next)) return;
    }
}

#define SEEK() if (end - next < AHEAD || IS_BLANK(*next)) seek()

static int read_number(unsigned low, unsigned high)
{
    unsigned value, second;
    unsigned char *p;
    SEEK();
    value = next[0] - '0', second = next[1] - '0';
    if (value > 9) exit(1);
    value += (second < 10) * (9 * value + second); /* A branch would be hard to predict. */
    p = next + 1 + (second < 10);
    for (; *p >= '0' && *p <= '9' && value <= high; p++) value = 10 * value + (*p - '0');
    if (!IS_BLANK(*p) || p - next >= AHEAD || value < low || value > high) exit(1);
    next = p + (p < end);
    return value;
}

/* Four letters, in lower case, as one number. */
#define WORD(p) ((p)[0] | (p)[1] << 8 | (p)[2] << 16 | (unsigned)(p)[3] << 24 | 0x20202020)

static unsigned read_word(void)
{
    unsigned char *p;
    SEEK();
    p = next;
    if (end - p < 4) finish();
    if (!IS_BLANK(p[4])) exit(1);
    next += 4 + (p + 4 < end);
    return WORD(p);
}

static void uncover(int kept)
{
    int at = position[kept], block = top[at];
    top[at] = kept;
    while (block != kept) {
        int lower = below[block];
        position[block] = top[block] = block;
        below[block] = TABLE;
        block = lower;
    }
}

/* Puts a and all above it on the stack at another position. */
static void carry(int a, int to)
{
    int from = position[a], highest = top[from], block;
    for (block = highest; block != a; block = below[block]) position[block] = to;
    position[a] = to;
    top[from] = below[a];
    below[a] = top[to];
    top[to] = highest;
}

static void play(void)
{
    unsigned verb;
    while ((verb = read_word()) != WORD("quit")) {
        int a = read_number(0, n - 1);
        unsigned landing = read_word();
        int b = read_number(0, n - 1);
        int is_move = verb == WORD("move"), is_onto = landing == WORD("onto");
        if (is_move + (verb == WORD("pile")) + is_onto + (landing == WORD("over")) != 2) exit(1);
        if (position[a] == position[b]) continue;
        if (is_move) uncover(a);
        if (is_onto) uncover(b);
        carry(a, position[b]);
    }
}

int main(void)
{
    int i;
    do {
        n = read_number(1, MAX_BLOCKS);
        for (i = 0; i < n; i++) {
            position[i] = top[i] = i;
            below[i] = TABLE;
        }
        play();
        print_world();
        seek();
    } while (*next >= '0' && *next <= '9');
    return 0;
}
