//! Axes around a drawing. Labels are text outside the SVG, so they stay legible on a phone.

use maud::{Markup, html};

/// A drawing is this many units each way, and is stretched to fit.
pub const UNITS: f64 = 1000.0;

pub struct Axis {
    title: &'static str,
    low: i64,
    high: i64,
    logarithmic: bool,
}

impl Axis {
    pub fn linear(title: &'static str, low: i64, high: i64) -> Self {
        Self { title, low, high, logarithmic: false }
    }

    pub fn logarithmic(title: &'static str, high: i64) -> Self {
        Self { title, low: 1, high, logarithmic: true }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: i64) -> f64 {
        match self.logarithmic {
            true => (value as f64).ln() / (self.high as f64).ln(),
            false if self.low == self.high => 0.5,
            false => value.abs_diff(self.low) as f64 / self.high.abs_diff(self.low) as f64,
        }
    }

    /// Powers of ten, or a few round numbers.
    fn ticks(&self) -> Vec<i64> {
        let powers = (0..=18).map(|exponent| 10_i64.pow(exponent));
        if self.logarithmic {
            return powers.take_while(|&power| power <= self.high).collect();
        }
        let mut strides = powers.flat_map(|power| [power, 2 * power, 5 * power]);
        let span = self.high.abs_diff(self.low);
        let stride = strides.find(|&stride| span / (stride as u64) < 5).unwrap_or(i64::MAX);
        let ticks = (self.low / stride..=self.high / stride).map(|index| index * stride);
        ticks.filter(|tick| (self.low..=self.high).contains(tick)).collect()
    }

    fn labels(&self, side: &str) -> Markup {
        html! {
            @for tick in self.ticks() {
                span style=(format!("{side}:{:.2}%", 100.0 * self.share(tick))) { (tick) }
            }
        }
    }
}

pub fn frame(x: &Axis, y: &Axis, description: &str, drawing: Markup) -> Markup {
    let digits = y.ticks().iter().map(|tick| tick.to_string().len()).max().unwrap_or(1);
    html! {
        figure.chart {
            div.y-title { (y.title) }
            div.y-ticks style=(format!("width:{}ch", digits + 1)) aria-hidden="true" { (y.labels("bottom")) }
            svg viewBox=(format!("0 0 {UNITS} {UNITS}")) preserveAspectRatio="none" role="img" aria-label=(description) { (drawing) }
            div.x-ticks aria-hidden="true" { (x.labels("left")) }
            div.x-title { (x.title) }
        }
    }
}

/// A line through `points`, with a dashed one at zero.
pub fn curve(x: &Axis, title: &'static str, points: &[(usize, i64)]) -> Markup {
    let values = points.iter().map(|point| point.1);
    let y = Axis::linear(title, values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
    let height = |value| UNITS * (1.0 - y.share(value));
    let place = |&(at, value): &(usize, i64)| {
        format!("{:.1},{:.1} ", UNITS * x.share(at as i64), height(value))
    };
    let drawing = html! {
        @if (y.low..=y.high).contains(&0) { path.zero d=(format!("M0 {:.1}H{UNITS}", height(0))) {} }
        polyline.curve points=(points.iter().map(place).collect::<String>()) {}
    };
    frame(
        x,
        &y,
        &format!("{title} by {}, between {} and {}", x.title.to_lowercase(), y.low, y.high),
        drawing,
    )
}
