//! The table of figures and targets.

/// Targets in milliseconds are for a machine on which F is this, and scale with F.
const REFERENCE_F: f64 = 3.0;

pub struct Report {
    f: f64,
    is_postgres: bool,
}

impl Report {
    pub fn start(f: f64, is_postgres: bool) -> Report {
        println!("{}, F = {f:.2} s\n", if is_postgres { "Postgres" } else { "SQLite" });
        println!("| Figure | Measured | Target | |\n|---|---|---|---|");
        Report { f, is_postgres }
    }

    /// The first of two targets on SQLite, the second on Postgres.
    pub fn pick(&self, [sqlite, postgres]: [f64; 2]) -> f64 {
        if self.is_postgres { postgres } else { sqlite }
    }

    pub fn figure(&self, name: &str, measured: f64, target: f64, unit: &str) {
        let verdict = if measured <= target { "met" } else { "MISSED" };
        println!("| {name} | {measured:.2} {unit} | {target:.2} {unit} | {verdict} |");
    }

    pub fn in_f(&self, name: &str, seconds: f64, target: f64) {
        self.figure(&format!("{name} ({seconds:.2} s)"), seconds / self.f, target, "F");
    }

    pub fn millis(&self, name: &str, measured: f64, target: f64) {
        self.figure(name, measured, target * self.f / REFERENCE_F, "ms");
    }
}

pub fn percentile(samples: &mut [f64], percent: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples.get(samples.len() * percent / 100).copied().unwrap_or(f64::NAN)
}
