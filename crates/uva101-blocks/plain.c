/* UVa 101, The Blocks Problem: the stacks after a robot's commands.

   The four commands are one: uncover a if it says "move", uncover b if it says "onto", and then
   carry a, with all that is still on it, to the top of b's stack. */
#include <stdio.h>
#include <string.h>

#define MAX_BLOCKS 25

static int stacks[MAX_BLOCKS][MAX_BLOCKS], heights[MAX_BLOCKS], position[MAX_BLOCKS];

static void put(int block, int at)
{
    stacks[at][heights[at]++] = block;
    position[block] = at;
}

/* Sends each block above this one back to its own position. */
static void uncover(int block)
{
    int at = position[block];
    while (stacks[at][heights[at] - 1] != block) {
        int top = stacks[at][--heights[at]];
        put(top, top);
    }
}

/* Moves a and the blocks above it, in their order, to the top of another stack. */
static void carry(int a, int to)
{
    int from = position[a], level = 0, i;
    while (stacks[from][level] != a) level++;
    for (i = level; i < heights[from]; i++) put(stacks[from][i], to);
    heights[from] = level;
}

static void obey_commands(void)
{
    char verb[5], landing[5];
    int a, b;
    while (scanf("%4s", verb) == 1 && strcmp(verb, "quit") != 0) {
        int is_move, is_onto;
        if (scanf("%d %4s %d", &a, landing, &b) != 3) return;
        is_move = strcmp(verb, "move") == 0;
        is_onto = strcmp(landing, "onto") == 0;
        if (position[a] == position[b]) continue;
        if (is_move) uncover(a);
        if (is_onto) uncover(b);
        carry(a, position[b]);
    }
}

int main(void)
{
    int n, block, at, i;
    while (scanf("%d", &n) == 1 && n <= MAX_BLOCKS) {
        memset(heights, 0, sizeof heights);
        for (block = 0; block < n; block++) put(block, block);
        obey_commands();
        for (at = 0; at < n; at++) {
            printf("%d:", at);
            for (i = 0; i < heights[at]; i++) printf(" %d", stacks[at][i]);
            printf("\n");
        }
    }
    return 0;
}
