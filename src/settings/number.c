// Exact conversion between decimal text and floats, by long division of wide integers.
#include "settings/number.h"

#include "settings/big.h"

#include <float.h>
#include <math.h>

enum {
    DECIDING_DIGITS = 768,       // No point halfway between two doubles has more.
    WIDEST_POINT = 330,          // Ten to this power overflows a double, and its inverse rounds to 0.
    LARGEST_EXPONENT = 99999999, // Outweighs any run of zeros that fits in a file.
};

typedef struct binary_format {
    int bits;       ///< Of the significand.
    int lowest_bit; ///< The power of two that is the smallest subnormal.
    double largest;
} binary_format;

static const binary_format formats[] = {
    [BORE_AS_FLOAT] = {FLT_MANT_DIG, FLT_MIN_EXP - FLT_MANT_DIG, FLT_MAX},
    [BORE_AS_DOUBLE] = {DBL_MANT_DIG, DBL_MIN_EXP - DBL_MANT_DIG, DBL_MAX},
};

/// The number 0.DIGITS x 10^point.
typedef struct decimal {
    bore_big digits;
    int count, point;
} decimal;

static bool take_minus(const char **text) {
    char sign = **text;
    *text += sign == '-' || sign == '+';
    return sign == '-';
}

static bool take_digits(const char **text, decimal *number) {
    bool any = false;
    bool in_fraction = false;
    for (; bore_is_digit(**text) || (**text == '.' && !in_fraction); ++*text) {
        if (**text == '.') {
            in_fraction = true;
            continue;
        }
        any = true;
        uint32_t digit = (uint32_t)(**text - '0');
        if (number->count == 0 && digit == 0) {
            number->point -= in_fraction;
            continue;
        }
        number->point += !in_fraction;
        // Past the deciding digits, all that matters is whether anything but zeros follows.
        if (number->count < DECIDING_DIGITS || (number->count == DECIDING_DIGITS && digit != 0)) {
            bore_big_multiply_add(&number->digits, 10, digit);
            number->count++;
        }
    }
    return any;
}

static bool take_exponent(const char **text, decimal *number) {
    if (bore_fold(**text) != 'e') {
        return true;
    }
    ++*text;
    bool negative = take_minus(text);
    const char *start = *text;
    int exponent = 0;
    for (; bore_is_digit(**text); ++*text) {
        exponent = exponent < LARGEST_EXPONENT ? exponent * 10 + (**text - '0') : exponent;
    }
    number->point += negative ? -exponent : exponent;
    return *text != start;
}

// Writes the number as top / bottom x 2^twos with the fraction in [1, 2), then divides it out a bit at a time.
static double nearest_binary(decimal *number, const binary_format *format) {
    if (number->count == 0 || number->point < -WIDEST_POINT) {
        return 0;
    }
    if (number->point > WIDEST_POINT) {
        return INFINITY;
    }
    int tens = number->point - number->count;
    bore_big *top = &number->digits;
    bore_big bottom;
    bore_big_set(&bottom, 1);
    bore_big_scale(top, 5, tens);
    bore_big_scale(&bottom, 5, -tens);
    int shift = bore_big_bit_count(top) - bore_big_bit_count(&bottom);
    bore_big_scale(&bottom, 2, shift);
    bore_big_scale(top, 2, -shift);
    int twos = tens + shift;
    if (bore_big_compare(top, &bottom) < 0) {
        bore_big_scale(top, 2, 1);
        twos--;
    }

    int bits = twos - format->lowest_bit + 1;
    bits = bits < format->bits ? bits : format->bits;
    if (bits < 0) {
        return 0;
    }
    uint64_t significand = bore_big_divide(top, &bottom, bits);
    int past_half = bore_big_compare(top, &bottom);
    significand += past_half > 0 || (past_half == 0 && significand % 2 == 1);
    double value = ldexp((double)significand, twos - bits + 1);
    return value > format->largest ? INFINITY : value;
}

static const char *after_spaces(const char *text) {
    while (*text == ' ') {
        text++;
    }
    return text;
}

bool bore_number_read(const char *text, bore_precision precision, double *value) {
    decimal number = {0};
    text = after_spaces(text);
    bool negative = take_minus(&text);
    if (!take_digits(&text, &number) || !take_exponent(&text, &number) || *after_spaces(text)) {
        return false;
    }
    double size = nearest_binary(&number, &formats[precision]);
    *value = negative ? -size : size;
    return true;
}

/// Steele and White's method. The digits still to write are `rest` / `unit`, and any number from `below` under that to
/// `above` over it reads back the same, so the digits stop as soon as one of those is reached.
typedef struct digit_source {
    bore_big rest, unit, below, above;
    bool ends_count; ///< A tie reads as the even neighbour, which therefore owns both ends of its interval.
} digit_source;

static void scale_interval(digit_source *source, uint32_t base, int exponent) {
    bore_big_scale(&source->rest, base, exponent);
    bore_big_scale(&source->below, base, exponent);
    bore_big_scale(&source->above, base, exponent);
    bore_big_scale(&source->unit, base, -exponent);
}

static bool may_round_up(const digit_source *source) {
    bore_big high;
    bore_big_sum(&high, &source->rest, &source->above);
    return bore_big_compare(&high, &source->unit) >= (source->ends_count ? 0 : 1);
}

static bool may_round_down(const digit_source *source) {
    return bore_big_compare(&source->below, &source->rest) >= (source->ends_count ? 0 : 1);
}

// Returns the place of the decimal point. The interval starts out counted in quarters of the last bit.
static int start_digits(digit_source *source, double value, const binary_format *format) {
    int twos = 0;
    bool is_power_of_two = frexp(value, &twos) == 0.5;
    int last_bit = twos - format->bits > format->lowest_bit ? twos - format->bits : format->lowest_bit;
    uint64_t significand = (uint64_t)ldexp(value, -last_bit);
    source->ends_count = significand % 2 == 0;
    bore_big_set(&source->rest, 4 * significand);
    bore_big_set(&source->unit, 4);
    bore_big_set(&source->above, 2);
    bore_big_set(&source->below, is_power_of_two && last_bit > format->lowest_bit ? 1 : 2);
    scale_interval(source, 2, last_bit);

    int point = twos * 30103 / 100000 - 1; // From log10(2); never too high.
    scale_interval(source, 10, -point);
    for (; may_round_up(source); point++) {
        scale_interval(source, 10, -1);
    }
    return point;
}

void bore_number_add(bore_text *text, double value, bore_precision precision) {
    if (signbit(value)) {
        bore_text_put(text, '-');
    }
    if (value == 0) {
        bore_text_put(text, '0');
        return;
    }
    digit_source source;
    int point = start_digits(&source, fabs(value), &formats[precision]);
    char digits[DBL_DECIMAL_DIG];
    int count = 0;
    for (bool up = false, down = false; !up && !down && count < DBL_DECIMAL_DIG;) {
        scale_interval(&source, 10, 1);
        int digit = bore_big_reduce(&source.rest, &source.unit);
        up = may_round_up(&source);
        down = may_round_down(&source);
        if (up && down) {
            bore_big_scale(&source.rest, 2, 1);
            up = bore_big_compare(&source.rest, &source.unit) >= 1 - digit % 2;
        }
        digits[count++] = (char)('0' + digit + up);
    }
    bore_text_add_decimal(text, digits, count, point);
}
