//! Sets of rows, kept as sorted runs.

use std::ops::Range;

/// Ascending, non-empty ranges that neither overlap nor touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Runs(Vec<Range<usize>>);

impl Runs {
    pub fn of(rows: Range<usize>) -> Self {
        Self::from_iter([rows])
    }

    /// Adds rows that start no lower than the last run.
    #[inline]
    pub fn push(&mut self, rows: Range<usize>) {
        match self.0.last_mut() {
            _ if rows.is_empty() => {}
            Some(last) if rows.start <= last.end => last.end = last.end.max(rows.end),
            _ => self.0.push(rows),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Range<usize>> {
        self.0.iter().cloned()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self) -> usize {
        self.iter().map(|run| run.len()).sum()
    }

    pub fn contains(&self, row: usize) -> bool {
        let index = self.0.partition_point(|run| run.end <= row);
        self.0.get(index).is_some_and(|run| run.contains(&row))
    }

    /// The union of each run's image, under a map that keeps their order.
    pub fn map(&self, image: impl Fn(Range<usize>) -> Range<usize>) -> Self {
        self.iter().map(image).collect()
    }

    pub fn within(&self, bounds: &Range<usize>) -> Self {
        self.map(|run| overlap(&run, bounds))
    }

    pub fn and(&self, other: &Self) -> Self {
        let mut both = Self(Vec::with_capacity(self.0.len() + other.0.len()));
        let (mut ours, mut theirs) = (self.0.as_slice(), other.0.as_slice());
        while let ([our, our_rest @ ..], [their, their_rest @ ..]) = (ours, theirs) {
            both.push(overlap(our, their));
            match our.end < their.end {
                true => ours = our_rest,
                false => theirs = their_rest,
            }
        }
        both
    }

    pub fn or(&self, other: &Self) -> Self {
        let mut runs = [self.0.as_slice(), &other.0].concat();
        runs.sort_by_key(|run| run.start);
        runs.into_iter().collect()
    }

    pub fn without(&self, other: &Self) -> Self {
        let starts = [0].into_iter().chain(other.iter().map(|run| run.end));
        let ends = other.iter().map(|run| run.start).chain([usize::MAX]);
        self.and(&starts.zip(ends).map(|(start, end)| start..end).collect())
    }
}

impl FromIterator<Range<usize>> for Runs {
    /// The ranges must come in order of their starts.
    fn from_iter<I: IntoIterator<Item = Range<usize>>>(ranges: I) -> Self {
        let ranges = ranges.into_iter();
        let mut runs = Self(Vec::with_capacity(ranges.size_hint().0));
        ranges.for_each(|range| runs.push(range));
        runs
    }
}

#[inline]
pub(super) fn overlap(first: &Range<usize>, second: &Range<usize>) -> Range<usize> {
    first.start.max(second.start)..first.end.min(second.end)
}

/// Moves both ends outwards to multiples of `grain`.
#[inline(always)]
pub(super) fn widen(rows: Range<usize>, grain: usize) -> Range<usize> {
    rows.start / grain * grain..rows.end.next_multiple_of(grain)
}
