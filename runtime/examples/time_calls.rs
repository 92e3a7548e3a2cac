//! The Rust side of `runtime/bench`: prints the mean seconds that a map and its JSON take.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use undercroft::Project;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [pack, preset, seeds] = &arguments[..] else {
        return Err("usage: time_calls PACK PRESET SEEDS".into());
    };
    let (project, seeds): (_, u32) = (Project::from_pack(&std::fs::read(pack)?)?, seeds.parse()?);
    let began = Instant::now();
    for seed in 0..seeds {
        black_box(
            project
                .blueprint(preset)?
                .generate(seed.into())?
                .to_json(None)?,
        );
    }
    println!("{}", began.elapsed().as_secs_f64() / f64::from(seeds));
    Ok(())
}
