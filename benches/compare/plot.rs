//! Draws time and memory on log-log axes.

use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::process::Cost;

pub struct Series {
    pub name: &'static str,
    pub points: Vec<(usize, Cost)>,
}

const COLOURS: [RGBColor; 14] = [
    RGBColor(31, 95, 191),
    RGBColor(86, 180, 233),
    RGBColor(0, 158, 115),
    RGBColor(140, 170, 40),
    RGBColor(230, 159, 0),
    RGBColor(204, 121, 167),
    RGBColor(120, 80, 170),
    RGBColor(140, 140, 140),
    RGBColor(0, 100, 100),
    RGBColor(150, 90, 40),
    RGBColor(235, 110, 130),
    RGBColor(213, 60, 0),
    RGBColor(130, 0, 30),
    RGBColor(0, 0, 0),
];

pub fn draw(path: &str, all: &[Series]) -> Result<(), Box<dyn Error>> {
    let picture = SVGBackend::new(path, (960, 440)).into_drawing_area();
    picture.fill(&WHITE)?;
    let (left, right) = picture.split_horizontally(480);
    panel(&left, "Seconds", 5e-4..3e2, all, |cost| cost.seconds)?;
    panel(&right, "Peak memory, MB", 0.1..3e3, all, |cost| cost.bytes / 1e6)?;
    Ok(picture.present()?)
}

fn panel(
    area: &DrawingArea<SVGBackend, Shift>,
    title: &str,
    range: Range<f64>,
    all: &[Series],
    value: fn(Cost) -> f64,
) -> Result<(), Box<dyn Error>> {
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 20))
        .margin(14)
        .x_label_area_size(40)
        .y_label_area_size(44)
        .build_cartesian_2d((1e3..2e7).log_scale(), range.log_scale())?;
    let plain = |number: &f64| (*number as f32).to_string();
    (chart.configure_mesh().max_light_lines(0).label_style(("sans-serif", 15)).x_desc("Coins"))
        .x_label_formatter(&plain)
        .y_label_formatter(&plain)
        .draw()?;
    for (series, colour) in all.iter().zip(COLOURS) {
        let points = series.points.iter().map(|&(count, cost)| (count as f64, value(cost)));
        let style = colour.filled().stroke_width(2);
        (chart.draw_series(LineSeries::new(points, style).point_size(2))?.label(series.name))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::LowerRight).background_style(WHITE);
    Ok(legend.label_font(("sans-serif", 14)).draw()?)
}
