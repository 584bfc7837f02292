//! Axes around a drawing. Labels are text outside the SVG, so they stay legible on a phone.

use maud::{Markup, html};

use crate::words::grouped;

/// A drawing is this many units each way, and is stretched to fit.
pub const UNITS: f64 = 1000.0;

/// Long numbers would crowd the drawing out, so an axis may count in one of these.
const MULTIPLES: [(i64, &str); 3] = [
    (1_000_000_000_000, ", in trillions"),
    (1_000_000_000, ", in billions"),
    (1_000_000, ", in millions"),
];

pub struct Axis {
    title: &'static str,
    low: i64,
    high: i64,
    logarithmic: bool,
}

/// A value's label, and how far along its axis it lies, from 0 to 1.
pub type Tick = (String, f64);

impl Axis {
    pub fn linear(title: &'static str, low: i64, high: i64) -> Self {
        Self { title, low, high, logarithmic: false }
    }

    pub fn logarithmic(title: &'static str, low: i64, high: i64) -> Self {
        Self { title, low, high, logarithmic: true }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: i64) -> f64 {
        if self.low == self.high {
            0.5
        } else if self.logarithmic {
            (value as f64 / self.low as f64).ln() / (self.high as f64 / self.low as f64).ln()
        } else {
            value.abs_diff(self.low) as f64 / self.high.abs_diff(self.low) as f64
        }
    }

    /// The title, and a few round numbers.
    fn marks(&self) -> (String, Vec<Tick>) {
        let mut strides = powers_of_ten().flat_map(|power| [power, 2 * power, 5 * power]);
        let span = self.high.abs_diff(self.low);
        let stride = strides.find(|&stride| span / (stride as u64) < 5).unwrap_or(i64::MAX);
        let (unit, in_units) =
            MULTIPLES.into_iter().find(|(unit, _)| stride >= *unit).unwrap_or((1, ""));
        let ticks = (self.low / stride..=self.high / stride).map(|index| index * stride);
        let ticks = ticks.filter(|tick| (self.low..=self.high).contains(tick));
        (
            format!("{}{in_units}", self.title),
            ticks.map(|tick| (grouped(tick / unit), self.share(tick))).collect(),
        )
    }

    pub fn along_the_bottom(&self) -> Markup {
        let (title, ticks) = self.marks();
        bottom(&title, &ticks)
    }
}

pub fn powers_of_ten() -> impl Iterator<Item = i64> {
    (0..=18).map(|exponent| 10_i64.pow(exponent))
}

pub fn bottom(title: &str, ticks: &[Tick]) -> Markup {
    html! {
        div.x-ticks aria-hidden="true" { (labels(ticks, "left")) }
        div.x-title { (title) }
    }
}

fn labels(ticks: &[Tick], side: &str) -> Markup {
    html! {
        @for (label, share) in ticks {
            span style=(format!("{side}:{:.2}%", 100.0 * share)) { (label) }
        }
    }
}

pub fn frame(bottom: Markup, y: &Axis, description: &str, drawing: Markup) -> Markup {
    let (title, ticks) = y.marks();
    let digits = ticks.iter().map(|(label, _)| label.len()).max().unwrap_or(1);
    html! {
        figure.chart {
            div.y-title { (title) }
            div.y-ticks style=(format!("width:{}ch", digits + 1)) aria-hidden="true" {
                (labels(&ticks, "bottom"))
            }
            svg viewBox=(format!("0 0 {UNITS} {UNITS}")) preserveAspectRatio="none" role="img"
                aria-label=(description) {
                (drawing)
            }
            div.x-axis { (bottom) }
        }
    }
}

/// A line through `points`, with a dashed one at zero.
pub fn curve(x: &Axis, bottom: Markup, title: &'static str, points: &[(usize, i64)]) -> Markup {
    let values = points.iter().map(|point| point.1);
    let y = Axis::linear(title, values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
    let height = |value| UNITS * (1.0 - y.share(value));
    let place = |&(at, value): &(usize, i64)| {
        format!("{:.1},{:.1} ", UNITS * x.share(at as i64), height(value))
    };
    let drawing = html! {
        @if (y.low..=y.high).contains(&0) {
            path.zero d=(format!("M0 {:.1}H{UNITS}", height(0))) {}
        }
        polyline.curve points=(points.iter().map(place).collect::<String>()) {}
    };
    let (by, low, high) = (x.title.to_lowercase(), grouped(y.low), grouped(y.high));
    frame(bottom, &y, &format!("{title} by {by}, between {low} and {high}"), drawing)
}
