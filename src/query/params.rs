//! The parameters of a request. Each must be asked for, so that none is ever silently ignored.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Invalid;

const MAX_QUERY_BYTES: usize = 32 << 10;

#[derive(Clone, Debug, Default)]
pub struct Params {
    pairs: Vec<(String, String)>,
    asked: Vec<&'static str>,
}

impl Params {
    /// Reads a URL's query string.
    pub fn parse(query: &str) -> Result<Params, Invalid> {
        if query.len() > MAX_QUERY_BYTES {
            return Err(Invalid::new("query", format!("it is longer than the limit of {} KiB", MAX_QUERY_BYTES >> 10)));
        }
        let pairs: Vec<(String, String)> = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        match pairs.iter().find(|(_, value)| value.contains('\0')) {
            Some((name, _)) => Err(Invalid::new(name, "it contains a NUL character")),
            None => Ok(Params { pairs, asked: Vec::new() }),
        }
    }

    /// Every value given for a name. An empty one counts as not given.
    fn values(&mut self, name: &'static str) -> Vec<String> {
        self.asked.push(name);
        let given = self.pairs.extract_if(.., |(own, _)| own == name).map(|(_, value)| value);
        given.filter(|value| !value.is_empty()).collect()
    }

    /// Whether a parameter is given, and not taken yet.
    pub fn has(&self, name: &str) -> bool {
        self.pairs.iter().any(|(own, value)| own == name && !value.is_empty())
    }

    pub fn one(&mut self, name: &'static str) -> Result<Option<String>, Invalid> {
        let mut values = self.values(name);
        if values.len() > 1 { Err(Invalid::new(name, "it is given more than once")) } else { Ok(values.pop()) }
    }

    /// The last value given for a name, even an empty one, as KubeSphere reads its parameters.
    pub fn last(&mut self, name: &'static str) -> Option<String> {
        self.asked.push(name);
        self.pairs.extract_if(.., |(own, _)| own == name).last().map(|(_, value)| value)
    }

    /// Changes what is given for a name before it is taken, or refuses it for `cause`.
    pub fn rewrite(&mut self, name: &str, change: impl Fn(&str) -> Option<String>, cause: &str) -> Result<(), Invalid> {
        for (_, value) in self.pairs.iter_mut().filter(|(own, value)| own == name && !value.is_empty()) {
            *value = change(value).ok_or_else(|| Invalid::new(name, cause))?;
        }
        Ok(())
    }

    /// Whether every parameter has been taken.
    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    /// A comma-separated parameter as one text. Giving it again adds to it.
    pub fn joined(&mut self, name: &'static str) -> String {
        self.values(name).join(",")
    }

    /// The elements of a comma-separated parameter.
    pub fn list(&mut self, name: &'static str) -> Vec<String> {
        self.joined(name).split(',').map(str::trim).filter(|element| !element.is_empty()).map(String::from).collect()
    }

    pub fn number<T>(&mut self, name: &'static str, range: RangeInclusive<T>) -> Result<Option<T>, Invalid>
    where
        T: FromStr + PartialOrd + Display,
    {
        let Some(text) = self.one(name)? else { return Ok(None) };
        let number = text.parse().ok().filter(|number| range.contains(number));
        let cause = || format!("{text:?} is not a whole number from {} to {}", range.start(), range.end());
        number.map(Some).ok_or_else(|| Invalid::new(name, cause()))
    }

    pub fn choice<T: Copy>(&mut self, name: &'static str, choices: &[(&str, T)]) -> Result<Option<T>, Invalid> {
        let Some(text) = self.one(name)? else { return Ok(None) };
        let chosen = choices.iter().find(|(own, _)| *own == text).map(|(_, value)| Some(*value));
        chosen.ok_or_else(|| {
            Invalid::new(name, format!("{text:?} is not known")).choose_from(choices.iter().map(|(own, _)| own))
        })
    }

    /// Refuses any parameter that was not asked for.
    pub fn finish(self) -> Result<(), Invalid> {
        match self.pairs.first() {
            Some((name, _)) => Err(Invalid::new(name, "there is no such parameter").choose_from(self.asked)),
            None => Ok(()),
        }
    }
}
