use crate::Input;

#[derive(Clone, Copy)]
struct Body {
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
}

pub fn bodies(input: &Input) -> i32 {
    let number = |at: usize| f64::from(input.numbers[at]);
    let mut all: Vec<_> =
        (0..10).map(|at| Body { x: number(at), y: number(10 + at), vx: 0.0, vy: 0.0 }).collect();
    for _ in 0..100 {
        for at in 0..all.len() {
            let mut body = all[at];
            for other in &all {
                let (dx, dy) = (other.x - body.x, other.y - body.y);
                let square = dx * dx + dy * dy + 100.0;
                let pull = 500.0 / (square * square.sqrt());
                body.vx += dx * pull;
                body.vy += dy * pull;
            }
            all[at] = body;
        }
        for body in &mut all {
            body.x += body.vx;
            body.y += body.vy;
        }
    }
    all[0].x.floor() as i32
}

pub fn matrix(input: &Input) -> i32 {
    let size = 40;
    let scaled = |row: &[i32]| row.iter().map(|&number| f64::from(number) / 1000.0).collect();
    let rows: Vec<Vec<f64>> = input.numbers.chunks(size).take(size).map(scaled).collect();
    let mut largest = 0.0f64;
    for row in &rows {
        for column in 0..size {
            largest = largest.max(row.iter().zip(&rows).map(|(a, other)| a * other[column]).sum());
        }
    }
    (1000.0 * largest) as i32
}

pub fn logistic(input: &Input) -> i32 {
    let (mut weight, mut bias) = (0.0, 0.0);
    for (&number, &rival) in input.numbers.iter().zip(&input.numbers[5000..]) {
        let (x, wanted) = (f64::from(number) / 1000.0, f64::from(number > rival));
        let error = wanted - 1.0 / (1.0 + f64::exp(-(weight * x + bias)));
        weight += 0.1 * error * x;
        bias += 0.1 * error;
    }
    (1000.0 * weight) as i32
}
