//! A stretch of the past, and the cursor of a walk through it.

use super::{Invalid, MAX_LIMIT, Params};
use crate::model::time::{self, Millis};

const DEFAULT_LIMIT: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub from: Millis,
    pub to: Millis,
}

impl Period {
    /// Takes `from`, which without a default is required, and `to`, which is now unless given.
    pub fn parse(params: &mut Params, default_from: Option<&str>, now: Millis) -> Result<Period, Invalid> {
        let mut take = |name, default: Option<&str>| {
            let text = params.one(name)?.or(default.map(String::from));
            let text = text.ok_or_else(|| Invalid::new(name, "it is required; give a time such as -1h"))?;
            time::parse_typed(&text, now).map_err(|cause| Invalid::new(name, cause))
        };
        let (from, to) = (take("from", default_from)?, take("to", Some("now"))?);
        check_past("to", to, now)?;
        Period::new(from, to)
    }

    pub fn new(from: Millis, to: Millis) -> Result<Period, Invalid> {
        if from < 0 {
            return Err(Invalid::new("from", "it is before 1970"));
        }
        if from >= to {
            let [from, to] = [from, to].map(time::format_millis);
            return Err(Invalid::new("from", format!("{from} is not before the end of the period, {to}")));
        }
        Ok(Period { from, to })
    }
}

pub fn check_past(parameter: &str, time: Millis, now: Millis) -> Result<(), Invalid> {
    let cause = || format!("{} is in the future; it is now {}", time::format_millis(time), time::format_millis(now));
    if time > now { Err(Invalid::new(parameter, cause())) } else { Ok(()) }
}

/// A place in a walk through the log: a time, and the id of the last entry seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bookmark {
    pub time: Millis,
    pub id: i64,
}

/// Which page of a walk through the log is wanted.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    pub after: Option<Bookmark>,
    pub limit: usize,
}

impl Bookmark {
    pub fn encode(self) -> String {
        format!("{:x}-{:x}", self.time, self.id)
    }

    fn decode(text: &str) -> Option<Bookmark> {
        let (time, id) = text.split_once('-')?;
        let number = |digits| i64::from_str_radix(digits, 16).ok().filter(|number| *number >= 0);
        Some(Bookmark { time: number(time)?, id: number(id)? })
    }
}

impl Stride {
    pub fn parse(params: &mut Params) -> Result<Stride, Invalid> {
        let refusal = || Invalid::new("cursor", "it is not a next_cursor of this route; leave it out to start again");
        let after = params.one("cursor")?.map(|text| Bookmark::decode(&text).ok_or_else(refusal)).transpose()?;
        Ok(Stride { after, limit: params.number("limit", 1..=MAX_LIMIT)?.unwrap_or(DEFAULT_LIMIT) })
    }
}
