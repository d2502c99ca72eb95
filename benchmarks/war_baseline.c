/* War under the default rules, as one would write it in C: the simulator's peer.
 *
 * Ring buffers, xoshiro256++, an unbiased shuffle and Brent's test for a cycle.
 * Compile with -DFIRST_MARK=N to look for a cycle from round N on.
 * Usage: war_baseline GAMES SEED. Prints the CPU seconds, the mean rounds and the mean wars.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { CARDS = 52, RING = 64, DOWN = 1, MAX_ROUNDS = 1000000 };

typedef struct {
    uint8_t *ring;
    unsigned top, end;
} Pile;

static uint64_t state[4];

static uint64_t rotate(uint64_t word, int bits) { return word << bits | word >> (64 - bits); }

static uint64_t next_word(void) {
    uint64_t word = rotate(state[0] + state[3], 23) + state[0], shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotate(state[3], 45);
    return word;
}

static uint32_t below(uint32_t bound) {
    uint64_t product;
    do product = (next_word() >> 32) * bound;
    while ((uint32_t)product < bound && (uint32_t)product < -bound % bound);
    return product >> 32;
}

static unsigned size(const Pile *pile) { return pile->end - pile->top; }
static uint8_t peek(const Pile *pile, unsigned at) { return pile->ring[(pile->top + at) % RING]; }
static uint8_t lay(Pile *pile) { return pile->ring[pile->top++ % RING]; }
static void put(Pile *pile, uint8_t card) { pile->ring[pile->end++ % RING] = card; }

static inline void pick_up(Pile *pile, const uint8_t *own, const uint8_t *other, int laid) {
    for (int at = laid; at--;) put(pile, own[at]);
    for (int at = laid; at--;) put(pile, other[at]);
}

static inline int holds(const Pile *pile, const uint8_t *cards) {
    for (unsigned at = 0; at < size(pile); at++)
        if (peek(pile, at) != cards[at]) return 0;
    return 1;
}

/* The rounds that the deal takes, or 0 if it does not finish. */
static long play(const uint8_t *deck, long *wars) {
    uint8_t rings[2][RING], stake1[CARDS], stake2[CARDS], mark[CARDS];
    Pile one = {rings[0], 0, 0}, two = {rings[1], 0, 0};
    unsigned marked_size = 0;
    for (int at = 0; at < CARDS; at += 2) put(&one, deck[at]), put(&two, deck[at + 1]);
    for (long rounds = 1; rounds <= MAX_ROUNDS; rounds++) {
        uint8_t card1 = lay(&one), card2 = lay(&two);
        if (card1 > card2) put(&one, card1), put(&one, card2);
        else if (card2 > card1) put(&two, card2), put(&two, card1);
        else {
            int laid = 1;
            stake1[0] = card1, stake2[0] = card2;
            while (stake1[laid - 1] == stake2[laid - 1]) {
                ++*wars;
                if (size(&one) <= DOWN || size(&two) <= DOWN) return rounds;
                for (int card = 0; card <= DOWN; card++, laid++)
                    stake1[laid] = lay(&one), stake2[laid] = lay(&two);
            }
            if (stake1[laid - 1] > stake2[laid - 1]) pick_up(&one, stake1, stake2, laid);
            else pick_up(&two, stake2, stake1, laid);
        }
        if (!size(&one) || !size(&two)) return rounds;
        if (rounds < FIRST_MARK) continue;
        if (size(&one) == marked_size && holds(&one, mark) && holds(&two, mark + marked_size))
            return 0;
        if (!(rounds & (rounds - 1))) {
            marked_size = size(&one);
            for (unsigned at = 0; at < marked_size; at++) mark[at] = peek(&one, at);
            for (unsigned at = 0; at < size(&two); at++) mark[marked_size + at] = peek(&two, at);
        }
    }
    return 0;
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    long games = atol(arguments[1]), finished = 0, all_rounds = 0, all_wars = 0;
    srand(atoi(arguments[2]));
    for (int at = 0; at < 4; at++) state[at] = (uint64_t)rand() << 32 | rand();
    uint8_t deck[CARDS];
    for (int at = 0; at < CARDS; at++) deck[at] = at % 13;
    clock_t start = clock();
    for (long game = 0; game < games; game++) {
        for (int last = CARDS - 1; last > 0; last--) {
            uint32_t pick = below(last + 1);
            uint8_t card = deck[pick];
            deck[pick] = deck[last], deck[last] = card;
        }
        long wars = 0, rounds = play(deck, &wars);
        if (rounds) finished++, all_rounds += rounds, all_wars += wars;
    }
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    printf("%f %f %f\n", seconds, (double)all_rounds / finished, (double)all_wars / finished);
}
