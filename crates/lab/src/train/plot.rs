//! The losses of a run, drawn as SVG.

use super::trainer::Losses;

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 420.0;
const LEFT: f64 = 80.0;
const RIGHT: f64 = WIDTH - 30.0;
const TOP: f64 = 50.0;
const BOTTOM: f64 = HEIGHT - 50.0;
const GRID_LINES: usize = 5;

pub fn svg(history: &[Losses]) -> String {
    let training: Vec<f64> = history.iter().map(|losses| losses.training).collect();
    let validation: Vec<f64> = history.iter().filter_map(|losses| losses.validation).collect();
    let axes = Axes::new(history.len(), &[&training[..], &validation].concat());
    let lines = [
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13">"#
        ),
        r#"<title>Loss by epoch</title><rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        label(LEFT, TOP - 24.0, "start", "black", "Mean squared error in expected points"),
        label((LEFT + RIGHT) / 2.0, BOTTOM + 40.0, "middle", "black", "epoch"),
        axes.grid(),
        axes.curve(&training, "training", "#0072b2", RIGHT - 90.0),
        axes.curve(&validation, "validation", "#d55e00", RIGHT),
        "</svg>\n".to_owned(),
    ];
    lines.join("\n")
}

/// The loss is on a logarithmic scale, so that the first epoch does not flatten the rest.
struct Axes {
    epochs: usize,
    lowest: f64,
    highest: f64,
}

impl Axes {
    fn new(epochs: usize, losses: &[f64]) -> Self {
        const MARGIN: f64 = 1.02;
        const SMALLEST: f64 = 1e-9;
        let lowest = losses.iter().copied().fold(1.0, f64::min).max(SMALLEST);
        let highest = losses.iter().copied().fold(lowest, f64::max);
        Self { epochs, lowest: lowest / MARGIN, highest: highest * MARGIN }
    }

    fn x(&self, epoch: usize) -> f64 {
        LEFT + (RIGHT - LEFT) * epoch as f64 / self.epochs.max(1) as f64
    }

    fn y(&self, loss: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * (loss / self.lowest).max(1.0).log(self.highest / self.lowest)
    }

    fn grid(&self) -> String {
        let levels = (0..=GRID_LINES).map(|line| {
            let loss = self.lowest * (self.highest / self.lowest).powf(line as f64 / GRID_LINES as f64);
            let y = self.y(loss);
            format!(r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#ddd"/>"##)
                + &label(LEFT - 8.0, y + 4.0, "end", "black", &format!("{loss:.5}"))
        });
        let epochs = (0..=self.epochs).step_by(self.epochs.div_ceil(2 * GRID_LINES).max(1));
        let ticks =
            epochs.map(|epoch| label(self.x(epoch), BOTTOM + 20.0, "middle", "black", &epoch.to_string()));
        levels.chain(ticks).collect()
    }

    fn curve(&self, losses: &[f64], name: &str, color: &str, legend_x: f64) -> String {
        let (mut points, mut dots) = (String::new(), String::new());
        for (index, &loss) in losses.iter().enumerate() {
            let (x, y) = (self.x(index + 1), self.y(loss));
            points += &format!("{x:.1},{y:.1} ");
            dots += &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{color}"/>"#);
        }
        let legend = label(legend_x, TOP - 24.0, "end", color, name);
        format!(
            r#"<polyline points="{points}" fill="none" stroke="{color}" stroke-width="2"/>{dots}{legend}"#
        )
    }
}

fn label(x: f64, y: f64, anchor: &str, color: &str, text: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" fill="{color}">{text}</text>"#)
}
