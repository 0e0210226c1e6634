// The contract. Leave this file as it is.
#pragma once

constexpr int most_visits = 1000;

// A door logs the badge number of everyone who comes in. Sets visitors[d] to the number of
// different badges on day d, for every d below days, on the GPU. {71, 5, 71, 71, 900} has three.
//
// - badges is a device pointer to `days` rows of `visits` numbers each, with no padding.
// - visitors is a device pointer to `days` ints. The two do not overlap.
// - A badge number is any unsigned but 0.
// - visits is from 0 to most_visits, and days from 0 to 10,000.
// - visitors starts with arbitrary contents. Write nothing else.
// - Keep a day's badges in a table in shared memory, and claim its slots by compare-and-swap. While
//   threads may be changing a slot, use only atomics on it: even a plain read would be a race.
// - Any launch shape will do, but every launch must be valid.
// - The caller waits for the GPU, so you need not.
void count_visitors(const unsigned* badges, int* visitors, int visits, int days);
