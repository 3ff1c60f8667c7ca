/* UVa 101, The Blocks Problem, for judges that take no Rust. C89 and C++98. */
#include <stdio.h>
#include <string.h>

#define MAX_BLOCKS 24

static int stack[MAX_BLOCKS][MAX_BLOCKS], height[MAX_BLOCKS], position[MAX_BLOCKS];

static void put(int block, int at)
{
    stack[at][height[at]++] = block;
    position[block] = at;
}

static void clear_above(int block)
{
    int at = position[block];
    while (stack[at][height[at] - 1] != block) {
        int top = stack[at][--height[at]];
        put(top, top);
    }
}

/* Puts the block, with all that rides on it, on top of the stack at another position. */
static void carry(int block, int to)
{
    int from = position[block], bottom = 0, i;
    while (stack[from][bottom] != block) bottom++;
    for (i = bottom; i < height[from]; i++) put(stack[from][i], to);
    height[from] = bottom;
}

int main(void)
{
    char verb[8], landing[8];
    int n, a, b, at, i;
    if (scanf("%*[^0-9]") == EOF) return 1; /* Skips a byte-order mark. */
    if (scanf("%d", &n) != 1 || n > MAX_BLOCKS) return 1;
    for (i = 0; i < n; i++) put(i, i);
    while (scanf("%7s", verb) == 1 && strcmp(verb, "quit") != 0) {
        int is_move = strcmp(verb, "move") == 0, is_onto;
        if (scanf("%d %7s %d", &a, landing, &b) != 3) return 1;
        is_onto = strcmp(landing, "onto") == 0;
        if (position[a] == position[b]) continue;
        if (is_move) clear_above(a);
        if (is_onto) clear_above(b);
        carry(a, position[b]);
    }
    for (at = 0; at < n; at++) {
        printf("%d:", at);
        for (i = 0; i < height[at]; i++) printf(" %d", stack[at][i]);
        putchar('\n');
    }
    return 0;
}
