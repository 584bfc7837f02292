//! `xoinc generate`: a stack that is the same on every machine and in every release.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::failure::Result;
use crate::files::output::Destination;
use crate::game::presets::Limits;
use crate::stacks::shapes::{SHAPES, Shape};
use crate::stacks::write_input;

#[derive(Args)]
pub struct Generate {
    /// The number of coins
    #[arg(long, value_name = "N", default_value_t = *Limits::XOINC.coins.end())]
    count: usize,

    /// How the coins vary down the stack
    #[arg(long, value_name = "NAME", default_value = "uniform", ignore_case = true)]
    #[arg(value_parser = shape_parser())]
    shape: Shape,

    /// Another seed gives other random coins
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Write the stack to this file instead
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn shape_parser() -> impl TypedValueParser<Value = Shape> {
    let names = SHAPES.iter().map(|shape| PossibleValue::new(shape.name).help(shape.about));
    PossibleValuesParser::new(names).map(|name| Shape::named(&name).expect("it was listed"))
}

impl Generate {
    pub fn run(self) -> Result<()> {
        let coins = self.shape.coins(self.count, self.seed)?;
        Destination::new(self.output.as_deref(), &[])?.write(|out| Ok(write_input(out, coins)?))
    }
}
