use std::collections::BTreeMap;

/// The lines of each section with their numbers, by its name in lower case.
pub struct Sections<'t>(BTreeMap<String, Vec<(usize, &'t str)>>);

impl<'t> Sections<'t> {
    pub fn new(lines: impl Iterator<Item = (usize, &'t str)>) -> Self {
        let mut sections = BTreeMap::<_, Vec<_>>::new();
        let mut current = sections.entry(String::new()).or_default();
        for (number, line) in lines {
            match line
                .strip_prefix('[')
                .and_then(|line| line.strip_suffix(']'))
            {
                Some(header) => current = sections.entry(header.to_ascii_lowercase()).or_default(),
                None => current.push((number, line)),
            }
        }
        Self(sections)
    }

    pub fn lines(&self, section: &str) -> &[(usize, &'t str)] {
        self.0.get(section).map_or(&[], Vec::as_slice)
    }

    pub fn entry(&self, section: &str, key: &str) -> Option<(usize, &'t str)> {
        self.lines(section)
            .iter()
            .rev()
            .find_map(|&(number, line)| {
                let (name, value) = line.split_once(':')?;
                (name.trim().eq_ignore_ascii_case(key) && !value.trim().is_empty())
                    .then(|| (number, value.trim()))
            })
    }

    pub fn text(&self, section: &str, keys: &[&str]) -> Option<String> {
        keys.iter()
            .find_map(|key| self.entry(section, key))
            .map(|(_, value)| value.into())
    }
}
