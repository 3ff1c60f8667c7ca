/* UVa 101, The Blocks Problem: the stacks after a robot's commands.

   The four commands are one: uncover a if it says "move", uncover b if it says "onto", and then
   carry a, with all that is still on it, to the top of b's stack.

   plain.c is the same solution with scanf and printf. This one is tuned: it reads in large
   blocks, and avoids branches that a processor cannot predict. It is C89 and C++98. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BUFFER_BYTES 65536
#define LOOK_AHEAD 32 /* Longer than any token. */
/* White space, Ctrl-Z, a plus sign, or part of a byte-order mark or pasted space. */
#define IS_BLANK(c) ((c) <= ' ' || (c) == '+' || (c) > 127)

/* The input that is still unread lies from next to end, and a 0 follows it. */
static unsigned char input[BUFFER_BYTES + LOOK_AHEAD], *next = input, *end = input;

#define MAX_BLOCKS 100
#define TABLE (-1) /* What lies below a bottom block, and on top of an empty position. */

/* Each stack is a linked list, from the top block of its position down through below. A pile then
   moves by changing three links, and nothing is searched for or copied. */
static int n, position[MAX_BLOCKS], below[MAX_BLOCKS], top[MAX_BLOCKS];

/* The list runs downwards and the output upwards, so the lower blocks are printed first. */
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

/* Input that ends without "quit" still gets its answer. */
static void finish(void)
{
    print_world();
    exit(0);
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
            if (next == end) finish();
        }
        if (!IS_BLANK(*next)) return;
    }
}

/* After one blank the next token has usually begun, which saves the call. */
#define SEEK_TOKEN() if (end - next < LOOK_AHEAD || IS_BLANK(*next)) seek_token()

/* Reads a number from low to high. Anything else ends the run with status 1. */
static int read_number(unsigned low, unsigned high)
{
    unsigned value, second, has_two;
    unsigned char *p;
    SEEK_TOKEN();
    value = next[0] - '0';
    if (value > 9) exit(1);
    /* Blocks have one digit or two at random, so the second is added without a branch. */
    second = next[1] - '0';
    has_two = second < 10;
    value += has_two * (9 * value + second);
    p = next + 1 + has_two;
    for (; *p >= '0' && *p <= '9' && value <= high; p++) value = 10 * value + (*p - '0');
    if (!IS_BLANK(*p) || p - next >= LOOK_AHEAD || value < low || value > high) exit(1);
    next = p + (p < end);
    return value;
}

/* Every word has four letters, so it fits one number and is compared in one step. Setting bit 0x20
   of a letter makes it lower case. */
#define WORD(p) ((p)[0] | (p)[1] << 8 | (p)[2] << 16 | (unsigned)(p)[3] << 24 | 0x20202020)

static unsigned read_word(void)
{
    unsigned char *letters;
    SEEK_TOKEN();
    letters = next;
    if (end - letters < 4) finish();
    if (!IS_BLANK(letters[4])) exit(1);
    next += 4 + (letters + 4 < end);
    return WORD(letters);
}

/* Sends home each block above this one. Nothing lands on an empty position, so its home is free. */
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

static void obey_commands(void)
{
    unsigned verb;
    while ((verb = read_word()) != WORD("quit")) {
        int a = read_number(0, n - 1);
        unsigned landing = read_word();
        int b = read_number(0, n - 1);
        int is_move = verb == WORD("move"), is_onto = landing == WORD("onto");
        /* Both words must be known. A sum checks that with one branch, which is never taken. */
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
        obey_commands();
        print_world();
        seek_token();
    } while (*next >= '0' && *next <= '9'); /* A number after "quit" starts another world. */
    return 0;
}
