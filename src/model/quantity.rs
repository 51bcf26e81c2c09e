//! Kubernetes quantities such as `500m` and `1.5Gi`, held exactly.

use std::fmt;
use std::ops::{Add, AddAssign, Sub};
use std::str::FromStr;

const NANOS_IN_UNIT: i128 = 1_000_000_000;
const NANOS_IN_MILLI: i128 = 1_000_000;
const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/// An amount in billionths, the precision to which Kubernetes rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Quantity(i128);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum QuantityError {
    #[error("not a quantity such as 2, 500m or 1.5Gi")]
    Syntax,
    #[error("too large a quantity")]
    Range,
}

impl Quantity {
    pub const ZERO: Quantity = Quantity(0);

    pub fn from_whole(units: i64) -> Quantity {
        Quantity(i128::from(units) * NANOS_IN_UNIT)
    }

    pub fn from_millis(millis: i64) -> Quantity {
        Quantity(i128::from(millis) * NANOS_IN_MILLI)
    }

    pub fn nanos(self) -> i128 {
        self.0
    }

    /// Whole units, rounded away from zero as Kubernetes rounds them; none if they do not fit.
    pub fn whole(self) -> Option<i64> {
        i64::try_from(divide_away_from_zero(self.0, NANOS_IN_UNIT)).ok()
    }

    /// Thousandths, rounded away from zero; none if they do not fit.
    pub fn millis(self) -> Option<i64> {
        i64::try_from(divide_away_from_zero(self.0, NANOS_IN_MILLI)).ok()
    }

    /// Whether a quota's key, such as `requests.memory`, is for an amount of bytes.
    pub fn is_in_bytes(key: &str) -> bool {
        let name = key.strip_prefix("requests.").or(key.strip_prefix("limits.")).unwrap_or(key);
        matches!(name, "memory" | "storage" | "ephemeral-storage")
            || name.starts_with("hugepages-")
            || name.ends_with("/requests.storage")
    }

    /// As Kubernetes writes it: with the largest suffix that needs no fraction, a binary one if `binary` and one fits.
    pub fn abbreviated(self, binary: bool) -> String {
        let binaries = (1..).zip(BINARY).map(|(power, name)| (NANOS_IN_UNIT << (10 * power), name));
        let decimals = (0..).zip(DECIMAL).map(|(power, name)| (1000_i128.pow(power), name));
        let fitting = decimals.chain(binaries.filter(|_| binary)).filter(|(size, _)| self.0 != 0 && self.0 % size == 0);
        fitting.max().map_or("0".into(), |(size, name)| format!("{}{name}", self.0 / size))
    }
}

fn divide_away_from_zero(amount: i128, divisor: i128) -> i128 {
    amount / divisor + (amount % divisor).signum()
}

/// The power of ten and the power of two that a suffix stands for.
fn scale(suffix: &str) -> Option<(i64, u32)> {
    if let Some((power, _)) = (-9..).step_by(3).zip(DECIMAL).find(|(_, name)| *name == suffix) {
        return Some((power, 0));
    }
    if let Some((power, _)) = (10..).step_by(10).zip(BINARY).find(|(_, name)| *name == suffix) {
        return Some((0, power));
    }
    Some((suffix.strip_prefix(['e', 'E'])?.parse::<i32>().ok()?.into(), 0))
}

impl FromStr for Quantity {
    type Err = QuantityError;

    fn from_str(text: &str) -> Result<Quantity, QuantityError> {
        let text = text.trim();
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (number, suffix) =
            unsigned.split_at(unsigned.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(unsigned.len()));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        if fraction.contains('.') || whole.len() + fraction.len() == 0 {
            return Err(QuantityError::Syntax);
        }
        let (decimal, binary) = scale(suffix).ok_or(QuantityError::Syntax)?;
        let fraction = fraction.trim_end_matches('0');
        let digits = whole
            .bytes()
            .chain(fraction.bytes())
            .try_fold(0_i128, |sum, digit| sum.checked_mul(10)?.checked_add((digit - b'0').into()))
            .and_then(|digits| digits.checked_mul(1 << binary))
            .ok_or(QuantityError::Range)?;
        let exponent = decimal + 9 - fraction.len() as i64;
        let power = u32::try_from(exponent.abs()).ok().and_then(|exponent| 10_i128.checked_pow(exponent));
        let nanos = match exponent {
            ..0 => power.map_or(digits.signum(), |power| divide_away_from_zero(digits, power)),
            _ => power.and_then(|power| digits.checked_mul(power)).ok_or(QuantityError::Range)?,
        };
        Ok(Quantity(if text.starts_with('-') { -nanos } else { nanos }))
    }
}

/// A plain decimal number with no suffix.
impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let (whole, nanos) = ((self.0 / NANOS_IN_UNIT).abs(), (self.0 % NANOS_IN_UNIT).abs());
        match nanos {
            0 => write!(f, "{sign}{whole}"),
            _ => write!(f, "{sign}{whole}.{}", format!("{nanos:09}").trim_end_matches('0')),
        }
    }
}

impl Add for Quantity {
    type Output = Quantity;

    fn add(self, other: Quantity) -> Quantity {
        Quantity(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Quantity {
    fn add_assign(&mut self, other: Quantity) {
        *self = *self + other;
    }
}

impl Sub for Quantity {
    type Output = Quantity;

    fn sub(self, other: Quantity) -> Quantity {
        Quantity(self.0.saturating_sub(other.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_form() {
        for (text, plain) in [
            ("500m", "0.5"),
            ("1.5Gi", "1610612736"),
            ("2415919104", "2415919104"),
            ("1E", "1000000000000000000"),
            ("1E3", "1000"),
            ("1e-2", "0.01"),
            (".5k", "500"),
            ("1.", "1"),
            ("-1.1n", "-0.000000002"),
            ("1e-2000000000", "0.000000001"),
            (" +3u ", "0.000003"),
        ] {
            assert_eq!(text.parse::<Quantity>().unwrap().to_string(), plain, "{text}");
        }
    }

    #[test]
    fn refuses_what_is_not_a_quantity() {
        for text in ["", "1K", "1ki", "1KB", "1e1.5", "1.2.3", "--1", "Mi"] {
            assert_eq!(text.parse::<Quantity>(), Err(QuantityError::Syntax), "{text}");
        }
        assert_eq!("1e2000000000".parse::<Quantity>(), Err(QuantityError::Range));
    }

    #[test]
    fn writes_the_largest_suffix_that_fits() {
        for (text, binary, short) in [
            ("1000", false, "1k"),
            ("1.5", false, "1500m"),
            ("1.5Gi", true, "1536Mi"),
            ("1G", true, "1G"),
            ("0", true, "0"),
        ] {
            assert_eq!(text.parse::<Quantity>().unwrap().abbreviated(binary), short);
        }
    }

    #[test]
    fn rounds_away_from_zero() {
        let quantity: Quantity = "100u".parse().unwrap();
        assert_eq!((quantity.millis(), quantity.whole()), (Some(1), Some(1)));
        assert_eq!("16Pi".parse::<Quantity>().unwrap().millis(), None);
    }
}
