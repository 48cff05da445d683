//! Line charts as SVG.

use std::ops::Range;

use anyhow::Result;
use plotters::prelude::*;

/// Told apart with any colour vision.
const COLORS: [RGBColor; 2] = [RGBColor(0x00, 0x72, 0xb2), RGBColor(0xd5, 0x5e, 0x00)];

pub struct Chart {
    pub title: &'static str,
    pub x_label: &'static str,
    pub curves: Vec<Curve>,
    /// Error bars: where each stands, and its two ends. An infinite end runs to the chart's edge.
    pub intervals: Vec<(f64, [f64; 2])>,
}

pub struct Curve {
    pub name: &'static str,
    pub points: Vec<(f64, f64)>,
}

impl Chart {
    pub fn svg(&self) -> Result<String> {
        let points = || self.curves.iter().flat_map(|curve| &curve.points);
        let xs = span(points().map(|point| point.0));
        let ys = span(points().map(|point| point.1).chain(self.intervals.iter().flat_map(|bar| bar.1)));
        let inside = |(x, y): (f64, f64)| (x, y.clamp(ys.start, ys.end));

        let mut svg = String::new();
        let area = SVGBackend::with_string(&mut svg, (720, 420)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .caption(self.title, ("sans-serif", 20))
            .margin(15)
            .x_label_area_size(40)
            .y_label_area_size(60)
            .build_cartesian_2d(xs, ys.clone())?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .label_style(("sans-serif", 15))
            .x_desc(self.x_label)
            .draw()?;
        let bar =
            |&(x, ends): &(f64, [f64; 2])| PathElement::new(ends.map(|y| inside((x, y))), COLORS[0].mix(0.5));
        chart.draw_series(self.intervals.iter().map(bar))?;
        for (curve, color) in self.curves.iter().zip(COLORS.into_iter().cycle()) {
            let line =
                LineSeries::new(curve.points.iter().copied().map(inside), color.filled()).point_size(3);
            let key = move |(x, y): (i32, i32)| PathElement::new([(x, y), (x + 20, y)], color);
            chart.draw_series(line)?.label(curve.name).legend(key);
        }
        if self.curves.len() > 1 {
            chart.configure_series_labels().position(SeriesLabelPosition::UpperRight).draw()?;
        }
        area.present()?;
        drop((chart, area));
        Ok(svg)
    }
}

/// A range that holds the finite values with room to spare, and is never empty.
fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let finite: Vec<f64> = values.filter(|value| value.is_finite()).collect();
    let [low, high] = [f64::min, f64::max].map(|pick| finite.iter().copied().reduce(pick).unwrap_or(0.0));
    let room = 0.05 * if high > low { high - low } else { high.abs().max(1e-3) };
    low - room..high + room
}
