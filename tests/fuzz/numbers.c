// A mutator for JSON. Most changes of a byte only spoil the punctuation, so half of its changes replace a number.
#include "support/random.h"

#include <ctype.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    static const char *const numbers[] = {"0",     "1",     "2",     "3",    "4",    "7",    "12",         "-1",
                                          "-0",    "0.5",   "180",   "5120", "5121", "5123", "5125",       "5126",
                                          "65536", "1e-45", "1e-20", "1e6",  "1e19", "3e38", "2147483647", "1e300"};
    dice source = {seed};
    size_t start = size > 0 && dice_below(&source, 2) ? (size_t)dice_below(&source, (int)size) + 1 : size;
    while (start < size && !(isdigit(data[start]) && strchr("[,:- ", data[start - 1]))) {
        start++;
    }
    size_t end = start;
    while (end < size && data[end] && strchr("0123456789.e-", data[end])) {
        end++;
    }
    const char *number = numbers[dice_below(&source, sizeof numbers / sizeof *numbers)];
    size_t length = strlen(number);
    if (start == size || size - (end - start) + length > max_size) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++) {
        data[start + i] = (uint8_t)number[i];
    }
    return size - (end - start) + length;
}
