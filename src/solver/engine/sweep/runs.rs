//! Sets of rows, kept as sorted runs.

use std::ops::Range;

/// Ascending, non-empty ranges that neither overlap nor touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Runs(Vec<Range<usize>>);

impl Runs {
    pub fn of(rows: Range<usize>) -> Self {
        Self::from_iter([rows])
    }

    pub fn with_room(runs: usize) -> Self {
        Self(Vec::with_capacity(runs))
    }

    /// Adds rows that start no lower than the last run.
    #[inline]
    pub fn push(&mut self, rows: Range<usize>) {
        debug_assert!(rows.is_empty() || self.0.last().is_none_or(|last| last.start <= rows.start));
        match self.0.last_mut() {
            _ if rows.is_empty() => {}
            Some(last) if rows.start <= last.end => last.end = last.end.max(rows.end),
            _ => self.0.push(rows),
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Range<usize>> {
        self.0.iter().cloned()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self) -> usize {
        self.iter().map(|run| run.len()).sum()
    }

    pub fn contains(&self, row: usize) -> bool {
        self.meets(&(row..row + 1))
    }

    pub fn meets(&self, rows: &Range<usize>) -> bool {
        self.first_past(rows.start).is_some_and(|run| run.start < rows.end)
    }

    pub fn covers(&self, rows: &Range<usize>) -> bool {
        self.first_past(rows.start)
            .is_some_and(|run| run.start <= rows.start && rows.end <= run.end)
    }

    fn first_past(&self, row: usize) -> Option<&Range<usize>> {
        self.0.get(self.0.partition_point(|run| run.end <= row))
    }

    /// How many of the rows lie below `row`.
    pub fn rank(&self, row: usize) -> usize {
        self.iter().map(|run| overlap(&run, &(0..row)).len()).sum()
    }

    /// From the lowest row to the highest.
    pub fn hull(&self) -> Range<usize> {
        self.0.first().zip(self.0.last()).map_or(0..0, |(first, last)| first.start..last.end)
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
            if our.end < their.end { ours = our_rest } else { theirs = their_rest }
        }
        both
    }

    pub fn or(&self, other: &Self) -> Self {
        let mut either = Self(Vec::with_capacity(self.0.len() + other.0.len()));
        let mut theirs = other.iter().peekable();
        for our in self.iter() {
            while let Some(their) = theirs.next_if(|their| their.start < our.start) {
                either.push(their);
            }
            either.push(our);
        }
        theirs.for_each(|their| either.push(their));
        either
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

/// Moves both ends outwards to multiples of `grain`, which is a power of two.
#[inline(always)]
pub(super) fn widen(rows: Range<usize>, grain: usize) -> Range<usize> {
    debug_assert!(grain.is_power_of_two());
    rows.start & !(grain - 1)..(rows.end + grain - 1) & !(grain - 1)
}
