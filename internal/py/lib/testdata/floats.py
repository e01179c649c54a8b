"""Draws awkward arguments for each float operation, and prints what CPython makes of them."""

import json
import math
import platform
import random
import sys
from fractions import Fraction

prelude, seed, draws = json.load(sys.stdin)
rng = random.Random(seed)

SPECIALS = [0.0, 0.5, 1.0, 2.0, 3.0, 5e-324, sys.float_info.min, sys.float_info.max, 2.0**53, math.inf, math.nan]
# Where a function overflows or underflows, or a C library changes its formula.
SEAMS = [2.0**e for e in (-56, -54, -29, -28, -2, -1, 0, 1, 28, 53)] + [
    *(math.log(2) * k for k in (0.5, 1.5, 19.5, 56, 56.5, 1022, 1024, 1025, 1074, 1075)),
    *(2**0.5 - 1, 1 - 0.5**0.5, 2**0.5 * 2 - 1, 0.84375, 1.25, 1 / 0.35, 5, 6, 22, 27.2, 28, 140, 171.62, 178, 200, 1024, 1074),
]


def arctan_of_inverse(n, bits=1400):
    return Fraction(sum((-1) ** k * (2**bits // n ** (2 * k + 1) // (2 * k + 1)) for k in range(bits // 4)), 2**bits)


HALF_PI = 8 * arctan_of_inverse(5) - 2 * arctan_of_inverse(239)


def sign():
    return rng.choice((-1, 1))


def one_of(*kinds):
    return lambda: rng.choice(kinds)()


def between(low, high):
    return lambda: rng.uniform(low, high)


def binades(low, high):
    return lambda: sign() * math.ldexp(1 + rng.random(), rng.randint(low, high))


def near(*centres):
    return lambda: sign() * rng.choice(centres) * (1 + binades(-54, -2)())


def positive(kind):
    return lambda: abs(kind())


def special():
    return sign() * rng.choice(SPECIALS)


def small_int():
    return rng.randint(-40, 200)


def short_decimal():
    return rng.randint(-9999, 9999) / 10 ** rng.randint(0, 4)


def big_int():
    """Returns an int that may be too large for a float, and is often at or beside a tie between two."""
    shift = rng.choice((rng.randint(0, 20), rng.randint(0, 1200), 970))
    return sign() * ((rng.choice((rng.getrandbits(54), 2**54 - 1)) << shift) + rng.choice((-1, 0, 1, rng.getrandbits(shift))))


def quarter_turns():
    """Returns a float that is as near to a multiple of pi/2 as any of its size."""
    exponent = rng.choice((rng.randint(-52, 0), rng.randint(0, 970)))
    ratio = Fraction(2) ** exponent / HALF_PI % 1
    return sign() * math.ldexp(ratio.limit_denominator(2 ** rng.randint(45, 53)).denominator, exponent)


def first_turns():
    x = rng.randint(-8, 8) * math.pi / 2
    return x + rng.randint(-20, 20) * math.ulp(x)


def finite_power():
    x = abs(any_float())
    return x, rng.uniform(-750, 715) / (math.log(x or 2) or 1)


def pair(first, second=None):
    return lambda: (first(), (second or first)())


def similar_pair():
    scale = one_of(binades(-1074, 1020), binades(-1074, -1015), binades(1015, 1020))()
    return scale * rng.uniform(-7, 7), scale * rng.uniform(-7, 7)


def any_complex():
    return complex(*float_pair())


def modest_complex():
    return complex(*pair(one_of(short_decimal, small_int, between(-2, 2)))())


any_float = one_of(
    *(special, short_decimal, between(-1, 1), between(-30, 30), between(-750, 750), near(1), near(*SEAMS)),
    *(binades(-60, 60), binades(-1074, 1023), binades(-1074, -1020)),
)
real = one_of(*[any_float] * 8, small_int, big_int)
angle = one_of(real, real, binades(20, 1023), quarter_turns, lambda: rng.randint(1, 10**6) * math.pi / 2, first_turns)
float_pair = one_of(pair(any_float), pair(special), pair(short_decimal), similar_pair)
real_pair = one_of(float_pair, pair(real))
power_pair = one_of(real_pair, finite_power, pair(short_decimal, small_int), pair(lambda: float(small_int()), small_int))
complex_pair = one_of(pair(any_complex), pair(modest_complex), pair(any_complex, real), pair(real, any_complex))

OPERATIONS = [
    ("exp;exp2;expm1;sinh;cosh;tanh;asinh;atan;cbrt;erf;erfc;log1p;sqrt;fabs;degrees;radians;ulp;frexp;modf", real),
    ("floor;ceil;trunc;isfinite;isinf;isnan;int;float;round;x ** 2;x ** 0.5;x ** 3;x ** -1", real),
    ("log;log2;log10;acosh", one_of(real, *[positive(real)] * 4, lambda: 10 ** rng.randint(0, 400))),
    ("asin;acos;atanh", one_of(real, near(1), between(-1, 1), binades(-60, -1))),
    ("gamma;lgamma", one_of(real, between(-180, 180), near(*range(1, 30)))),
    ("sin;cos;tan", angle),
    ("atan2(x, y);hypot(x, y);hypot(x, y, x);dist((x, y), (y, 1));fmod(x, y);remainder(x, y);copysign(x != 0, y or -0.0)", real_pair),
    ("nextafter(x, y);isclose(x, y);fsum([x, y, -x, 1]);x % y;x // y;divmod(x, y);x / y;x < y;x == y", real_pair),
    ("log(x, y)", one_of(real_pair, pair(positive(real)))),
    ("x ** y;pow(x, y)", power_pair),
    ("x / y;float(x) == x;x / 3;7 / y", pair(big_int)),
    ("round(x, y)", pair(real, one_of(lambda: rng.randint(-5, 20), lambda: rng.randint(-330, 330)))),
    ("ldexp(x, y)", pair(real, one_of(small_int, big_int, lambda: rng.randint(-2200, 2200)))),
    ("x + y;x - y;x * y;x / y;x ** y", complex_pair),
    ("x ** y", pair(one_of(any_complex, modest_complex), small_int)),
    ("abs", one_of(any_complex, modest_complex)),
]


def encode(number):
    if isinstance(number, complex):
        return f"{number.real.hex()},{number.imag.hex()}"
    return number.hex() if isinstance(number, float) else f"{number:x}"


def outcome(function, arguments):
    math.sqrt(1)  # clears errno, which abs of a complex NaN would take for its own
    return names["outcome"](function, arguments)


names = {}
exec(prelude, names)
sweeps = []
for expressions, draw in OPERATIONS:
    drawn = [draw() for _ in range(draws)]
    drawn = [d if isinstance(d, tuple) else (d,) for d in drawn]
    arguments = [" ".join(map(encode, d)) for d in drawn]
    for expression in expressions.split(";"):
        if expression.isidentifier():
            expression += "(x)"
        # An int to a large int's power has nothing to do with floats, and takes too long.
        kept = [a for a, d in zip(arguments, drawn) if expression != "x ** y" or any(type(n) is not int for n in d)]
        function = eval("lambda x, y=0: " + expression, names)
        outcomes = [outcome(function, a) for a in kept]
        sweeps.append({"Expression": expression, "Arguments": kept, "Outcomes": outcomes})
json.dump({"Library": " ".join((platform.machine(), *platform.libc_ver())), "Sweeps": sweeps}, sys.stdout)
