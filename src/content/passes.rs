//! The parameters of the passes that make a region.

use super::field::{SHARE, Style, choice, record, span};
use super::{Prefab, Ref, Table, Tile};

const PER_THOUSAND: Style = span(0, 100, "per 1,000");

/// Declares each pass once, as a variant of [`Pass`] and of either [`TerrainPass`] or [`FillPass`].
macro_rules! passes {
    (
        terrain { $($(#[doc = $terrain_help:literal])+ $terrain:ident($terrain_type:ty) = $terrain_label:literal,)+ }
        fill { $($(#[doc = $fill_help:literal])+ $fill:ident($fill_type:ty) = $fill_label:literal,)+ }
    ) => {
        choice! {
            /// A pass of either kind, as a file lists them.
            pub enum Pass {
                $($(#[doc = $terrain_help])+ $terrain($terrain_type) = $terrain_label,)+
                $($(#[doc = $fill_help])+ $fill($fill_type) = $fill_label,)+
            }
        }

        /// A pass that shapes, refines or dresses the terrain.
        #[derive(Clone, Debug)]
        pub enum TerrainPass { $($terrain($terrain_type)),+ }

        /// A pass that only places things, and so cannot move a wall.
        #[derive(Clone, Debug)]
        pub enum FillPass { $($fill($fill_type)),+ }

        impl From<Pass> for TypedPass {
            fn from(pass: Pass) -> Self {
                match pass {
                    $(Pass::$terrain(settings) => Self::Terrain(TerrainPass::$terrain(settings)),)+
                    $(Pass::$fill(settings) => Self::Fill(FillPass::$fill(settings)),)+
                }
            }
        }
    };
}

#[derive(Clone, Debug)]
pub enum TypedPass {
    Terrain(TerrainPass),
    Fill(FillPass),
}

passes! {
    terrain {
        /// Grows rounded caves out of random noise.
        Caves(Caves) = "Cellular caves",
        /// Staggers about, leaving ragged floor behind.
        Drunkard(Drunkard) = "Drunkard's walk",
        /// Digs winding passages that branch.
        Tunnels(Tunnels) = "Tunnellers",
        /// Lays out rectangular rooms and links them.
        Rooms(Rooms) = "Rooms and corridors",
        /// Fills the map with a maze.
        Maze(Maze) = "Maze",
        /// Opens the low ground of a smooth random landscape.
        Noise(Noise) = "Noise",
        /// Replaces the map with more of what a painted sketch shows.
        Sample(Sample) = "Sample a sketch",
        /// Rounds off corners and removes specks.
        Smooth(Smooth) = "Smooth",
        /// Eats into the walls, or thickens them.
        Widen(Widen) = "Widen or narrow",
        /// Breaks through thin walls where the way round is long.
        Loops(Loops) = "Add loops",
        /// Fills in dead ends from their tips.
        Trim(Trim) = "Trim dead ends",
        /// Copies one part of the map over the rest.
        Symmetry(Symmetry) = "Symmetry",
        /// Makes the floor one area. A map that still has pockets at the end gets this anyway.
        Connect(Connect) = "Join or cull pockets",
        /// Floods the low ground.
        Lakes(Lakes) = "Lakes",
        /// Runs a river or a chasm across the map, with crossings.
        Rivers(Rivers) = "Rivers and chasms",
        /// Scatters plants or other dressing in clumps.
        Vegetation(Vegetation) = "Vegetation",
        /// Hangs doors where a passage meets a room.
        Doors(Doors) = "Doors",
        /// Takes down each door that is doubled, blocked or free-standing. It belongs after all that moves a wall.
        TidyDoors(TidyDoors) = "Tidy doors",
        /// Stamps Room prefabs, turned at random.
        Stamps(Stamps) = "Stamp rooms",
    }
    fill {
        /// Puts the start and the exits far apart.
        Ends(Ends) = "Start and exits",
        /// Places squads from a table, by depth.
        Squads(Squads) = "Squads",
        /// Hides traps.
        Traps(Scatter) = "Traps",
        /// Places events.
        Events(Scatter) = "Events",
        /// Hides treasure.
        Treasure(Scatter) = "Treasure",
        /// Places rest tiles.
        Rests(Scatter) = "Rest tiles",
        /// Lays mist.
        Mist(Mist) = "Mist",
    }
}

choice! {
    /// How a shape meets what the passes before it made.
    #[derive(Copy, Eq)]
    pub enum Blend {
        /// Its floor is added.
        Carve = "Add its floor",
        /// Its walls are added.
        Build = "Add its walls",
        /// What was there is thrown away.
        Replace = "Replace",
    }

    #[derive(Copy, Eq)]
    pub enum Axis {
        /// The right half mirrors the left.
        Across = "Left to right",
        /// The bottom half mirrors the top.
        Down = "Top to bottom",
        /// Every quarter mirrors the top left one.
        Both = "Four ways",
        /// The bottom half is the top half, turned round.
        Turn = "Half turn",
    }

    #[derive(Copy, Eq)]
    pub enum Pockets {
        /// Tunnels are dug to them.
        Join = "Join them",
        /// All but the largest area is filled in.
        Cull = "Fill them in",
    }

    #[derive(Copy, Eq)]
    pub enum Habitat {
        /// Any floor.
        Floor = "Floor",
        /// Floor beside a wall or a shore.
        Edges = "Edges of the floor",
        /// Walls that touch the floor.
        Walls = "Faces of the walls",
    }
}

record! {
    pub struct Step {
        /// What this step does.
        pass: Pass = Pass::default(), "Pass", Style::Inline;
        /// Skips this step, and keeps its settings.
        muted: bool = false, "Muted", Style::Hidden;
    }

    pub struct Caves {
        /// The share of cells that start as wall. More makes smaller caves.
        walls: f64 = 0.45, "Wall density", SHARE;
        /// How often cells follow the majority of their neighbours. More makes rounder caves.
        steps: i32 = 5, "Smoothing", span(0, 30, "steps");
        /// How the caves meet what is already there.
        blend: Blend = Blend::Carve, "Blend";
    }

    pub struct Drunkard {
        /// The share of the map that it digs out.
        floor: f64 = 0.4, "Floor", SHARE;
        /// How far each walker goes. Long walks make blobs; short ones make tendrils.
        length: i32 = 200, "Walk length", span(5, 2000, "steps");
        /// The chance of keeping to the same direction. More makes straighter passages.
        momentum: f64 = 0.0, "Momentum", SHARE;
        /// How the walk meets what is already there.
        blend: Blend = Blend::Carve, "Blend";
    }

    pub struct Tunnels {
        /// The share of the map that they dig out.
        floor: f64 = 0.25, "Floor", SHARE;
        /// How far each tunneller digs.
        length: i32 = 40, "Tunnel length", span(3, 500, "cells");
        /// The chance of turning at each step. More makes twistier tunnels.
        winding: f64 = 0.25, "Winding", SHARE;
        /// They curve in any direction. Otherwise they keep to a lattice, and turn at right angles.
        curving: bool = false, "Curving";
        /// How wide the tunnels are.
        width: i32 = 1, "Tunnel width", span(1, 6, "cells");
        /// The chance that a tunnel ends in a chamber.
        chambers: f64 = 0.3, "Chambers", SHARE;
        /// How wide a chamber can be.
        chamber_size: i32 = 6, "Chamber size", span(3, 20, "cells");
        /// How the tunnels meet what is already there.
        blend: Blend = Blend::Carve, "Blend";
    }

    pub struct Rooms {
        /// The shortest side of a room.
        smallest: i32 = 4, "Smallest room", span(1, 40, "cells");
        /// The longest side of a room.
        largest: i32 = 9, "Largest room", span(1, 60, "cells");
        /// The share of plots that get a room. The rest are junctions.
        density: f64 = 0.85, "Room density", SHARE;
        /// The chance of a corridor between neighbours that are already linked another way.
        extra_links: f64 = 0.2, "Extra corridors", SHARE;
        /// How wide the corridors are.
        corridor: i32 = 1, "Corridor width", span(1, 5, "cells");
        /// How the rooms meet what is already there.
        blend: Blend = Blend::Carve, "Blend";
    }

    pub struct Maze {
        /// How wide the paths are.
        corridor: i32 = 1, "Path width", span(1, 8, "cells");
        /// How thick the walls are.
        wall: i32 = 1, "Wall thickness", span(1, 8, "cells");
        /// The chance of starting a new branch at each step. More makes short dead ends.
        branching: f64 = 0.1, "Branching", SHARE;
        /// How the maze meets what is already there.
        blend: Blend = Blend::Carve, "Blend";
    }

    pub struct Noise {
        /// The share of the map that is opened.
        floor: f64 = 0.6, "Floor", SHARE;
        /// About how far it is from one clearing to the next.
        scale: i32 = 14, "Scale", span(2, 200, "cells");
        /// Layers of finer detail. More makes rougher edges.
        roughness: i32 = 3, "Roughness", span(1, 5, "layers");
        /// How the landscape meets what is already there.
        blend: Blend = Blend::Carve, "Blend";
    }

    pub struct Sample {
        /// Its terrain is learnt, turned in every way that the prefab allows. Blank cells teach nothing.
        prefab: Ref<Prefab> = Ref::default(), "Sketch";
        /// The side of the windows that are copied. Larger ones keep more of each shape, and mix less.
        size: i32 = 3, "Window", span(2, 5, "cells");
        /// The least share of the map's windows that have to be the sketch's own.
        likeness: f64 = 0.98, "Likeness", SHARE;
        /// How much more or less open than the sketch the map may be.
        leeway: f64 = 0.15, "Leeway", SHARE;
    }

    pub struct Smooth {
        /// How often cells follow the majority of their neighbours.
        steps: i32 = 1, "Strength", span(0, 30, "steps");
    }

    pub struct Widen {
        /// How far the walls move back. Below zero they close in.
        by: i32 = 1, "Widen by", span(-5, 5, "cells");
        /// The share of the wall's face that moves. Less leaves it ragged.
        share: f64 = 1.0, "Evenness", SHARE;
    }

    pub struct Loops {
        /// How many short cuts to dig, for every thousand cells of floor.
        density: f64 = 5.0, "Short cuts", PER_THOUSAND;
        /// A short cut has to save at least this many steps.
        detour: i32 = 20, "Least saving", span(2, 200, "steps");
        /// The thickest wall that it digs through.
        reach: i32 = 4, "Thickest wall", span(1, 20, "cells");
    }

    pub struct Trim {
        /// How many cells come off each dead end.
        steps: i32 = 3, "Length", span(0, 200, "cells");
    }

    pub struct Symmetry {
        /// Which part is copied where.
        axis: Axis = Axis::Across, "Mirror";
    }

    pub struct Connect {
        /// What becomes of floor that is cut off.
        pockets: Pockets = Pockets::Join, "Pockets";
        /// Pockets smaller than this are always filled in.
        smallest: i32 = 8, "Smallest pocket", span(1, 1000, "cells");
    }

    pub struct Lakes {
        /// What they are filled with.
        tile: Ref<Tile> = Ref::to("water"), "Tile";
        /// The share of the land that lies low enough to flood.
        share: f64 = 0.12, "Cover", SHARE;
        /// About how far it is from one lake to the next.
        scale: i32 = 16, "Scale", span(2, 200, "cells");
        /// What rings them.
        shore: Option<Ref<Tile>> = None, "Shore";
        /// What a path becomes where it has to cross.
        crossing: Ref<Tile> = Ref::to("bridge"), "Crossing";
    }

    pub struct Rivers {
        /// What they are filled with.
        tile: Ref<Tile> = Ref::to("water"), "Tile";
        /// How many cross the map, north to south and west to east by turns.
        count: i32 = 1, "Count", span(0, 12, "");
        /// How wide they are.
        width: i32 = 3, "Width", span(1, 20, "cells");
        /// How far they swing from side to side.
        meander: i32 = 10, "Meander", span(0, 60, "cells");
        /// The least distance from one crossing to the next.
        spacing: i32 = 16, "Crossing spacing", span(3, 200, "cells");
        /// What a crossing is made of.
        crossing: Ref<Tile> = Ref::to("bridge"), "Crossing";
    }

    pub struct Vegetation {
        /// What grows. A tile that blocks the way grows only where it cuts nothing off.
        tile: Ref<Tile> = Ref::to("tall-grass"), "Tile";
        /// Where it grows.
        on: Habitat = Habitat::Floor, "Grows on";
        /// The share of that ground which its clumps cover.
        cover: f64 = 0.2, "Cover", SHARE;
        /// How thickly it grows within a clump.
        thickness: f64 = 0.6, "Thickness", SHARE;
        /// About how far it is from one clump to the next.
        scale: i32 = 8, "Scale", span(2, 200, "cells");
    }

    pub struct Doors {
        /// The chance of a door in each doorway.
        chance: f64 = 0.7, "Chance", SHARE;
        /// What is hung there.
        tile: Ref<Tile> = Ref::to("door"), "Tile";
    }

    pub struct TidyDoors {
        /// What a door becomes, unless it leads nowhere. Then it is wall.
        tile: Ref<Tile> = Ref::to("floor"), "Leaves";
    }

    pub struct Stamps {
        /// Rooms with one of these tags are drawn by weight; every Room if there are none.
        tags: Vec<String> = Vec::new(), "Room tags";
        /// How many to stamp, for every thousand cells of map.
        density: f64 = 0.6, "Rooms", span(0, 10, "per 1,000");
    }

    pub struct Ends {
        /// How many exits there are.
        exits: i32 = 1, "Exits", span(1, 8, "");
        /// No squad or trap is nearer to the start than this.
        safe: i32 = 8, "Safe distance", span(0, 60, "steps");
    }

    pub struct Squads {
        /// Who lives here.
        table: Ref<Table> = Ref::to("cavern-squads"), "Table";
        /// How many squads there are, for every thousand cells of floor.
        density: f64 = 6.0, "Squads", PER_THOUSAND;
        /// The share of them that start asleep.
        asleep: f64 = 0.0, "Asleep", SHARE;
        /// In a dungeon, it fills only the rooms that have one of these tags, in the graph or on their prefab.
        rooms: Vec<String> = Vec::new(), "Only in rooms";
    }

    pub struct Scatter {
        /// What is placed. With none, the table that has this pass's name.
        table: Option<Ref<Table>> = None, "Table";
        /// How many there are, for every thousand cells of floor.
        density: f64 = 4.0, "Density", PER_THOUSAND;
        /// Each goes to the most secluded of this many spots, or below zero the least. With none,
        /// treasure takes the best of six and the rest fall anywhere.
        seclusion: Option<i32> = None, "Seclusion", span(-20, 20, "spots");
        /// In a dungeon, it fills only the rooms that have one of these tags, in the graph or on their prefab.
        rooms: Vec<String> = Vec::new(), "Only in rooms";
    }

    pub struct Mist {
        /// The share of the map that starts under hard mist.
        cover: f64 = 1.0, "Cover", SHARE;
        /// About how far it is from one bank of mist to the next.
        scale: i32 = 18, "Scale", span(2, 200, "cells");
    }
}

impl Pass {
    /// The tags of the rooms that it is aimed at.
    #[cfg(feature = "authoring")]
    pub fn rooms(&self) -> &[String] {
        match self {
            Self::Squads(squads) => &squads.rooms,
            Self::Traps(scatter)
            | Self::Events(scatter)
            | Self::Treasure(scatter)
            | Self::Rests(scatter) => &scatter.rooms,
            _ => &[],
        }
    }
}
