//! The arithmetic of scripts. Folding at link time and running a fight both call this, so they agree to the bit.

/// How far below a whole number a value may fall and still count as it: `100 * 1.15` is 114.99999999999999.
pub const ROUNDING_TOLERANCE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    Not,
    Floor,
    Ceil,
    Round,
    Abs,
    Sqrt,
    Exp,
    Ln,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compare {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

#[inline(always)]
pub fn floor(x: f64) -> f64 {
    exact_floor(x + ROUNDING_TOLERANCE)
}

/// `f64::floor` is a library call on baseline x86-64; adding and removing 2^52 rounds in two instructions.
#[inline(always)]
pub fn exact_floor(x: f64) -> f64 {
    const NO_FRACTION: f64 = 4_503_599_627_370_496.0;
    if !(0.0..NO_FRACTION).contains(&x) {
        return libm::floor(x);
    }
    let nearest = (x + NO_FRACTION) - NO_FRACTION;
    nearest - f64::from(u8::from(nearest > x))
}

impl Unary {
    /// `None` when the result is not a finite number.
    #[inline(always)]
    pub fn apply(self, x: f64) -> Option<f64> {
        Some(match self {
            Self::Negate => -x,
            Self::Not => 1.0 - x,
            Self::Floor => floor(x),
            Self::Ceil => 0.0 - floor(-x),
            Self::Round => floor(x + 0.5),
            Self::Abs => x.abs(),
            Self::Sqrt => finite(x.sqrt())?,
            Self::Exp => finite(libm::exp(x))?,
            Self::Ln => finite(libm::log(x))?,
        })
    }

    pub fn can_fail(self) -> bool {
        matches!(self, Self::Sqrt | Self::Exp | Self::Ln)
    }
}

impl Binary {
    /// `None` for a division by zero or a power that is not finite. Overflow is caught where a value is used.
    #[inline(always)]
    pub fn apply(self, a: f64, b: f64) -> Option<f64> {
        Some(match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide | Self::Remainder if b == 0.0 => return None,
            Self::Divide => a / b,
            Self::Remainder => a - b * exact_floor(a / b),
            Self::Power => finite(libm::pow(a, b))?,
            // Written so that a NaN in `a` is passed on, where `f64::min` would hide it.
            Self::Min if b < a => b,
            Self::Max if b > a => b,
            Self::Min | Self::Max => a,
        })
    }
}

impl Compare {
    #[inline(always)]
    pub fn apply(self, a: f64, b: f64) -> bool {
        match self {
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Greater => a > b,
            Self::AtLeast => a >= b,
            Self::Equal => a == b,
            Self::Unequal => a != b,
        }
    }
}

#[inline(always)]
fn finite(x: f64) -> Option<f64> {
    x.is_finite().then_some(x)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_forgives_the_error_of_decimal_fractions() {
        assert_eq!(floor(100.0 * 1.15), 115.0);
        assert_eq!(Unary::Ceil.apply(100.0 * 1.1), Some(110.0));
        assert_eq!(floor(114.999_999), 114.0);
    }

    #[test]
    fn the_quick_floor_is_the_standard_one() {
        for x in [0.0, 0.5, 1.0, 1.5, 2.5, 2.999_999_999_999, -0.5, -2.0, 4_503_599_627_370_495.5, 1e300] {
            assert_eq!(exact_floor(x), x.floor(), "{x}");
        }
    }
}
