//! How passes read each other, as seen by running them.

use glam::Vec2;

use super::rig::Rig;
use super::sample::Sample;
use super::studio::{Pass, Studio};
use crate::interpret::{Read, TooLarge};
use crate::shader::{Channel, Shader, Source, TabId, TabKind};

pub struct Wiring {
    /// The Image pass, then the buffers whose pictures reach it more or less in place. Others hold
    /// tables or data, and their rays are none of the camera's.
    pub on_screen: Vec<TabId>,
    /// Buffers that those passes were not seen to read, and may show at other times.
    pub unread: Vec<TabId>,
    /// Texels that every pixel of some pass reads, by the buffer that holds them.
    pub state: Vec<(TabId, Vec2)>,
    /// Buffers of data that no view has a hand in, and that need more texels than a tile has.
    pub untiled: Vec<TabId>,
    /// The passes that read data far from a buffer's corner.
    pub(super) far_readers: Vec<TabId>,
    /// By pass: the share of its canvas that fills the screen.
    shown: Vec<(TabId, Vec2)>,
    /// By tab and channel: the buffer read.
    sources: Vec<[Option<TabId>; 4]>,
}

impl Wiring {
    pub fn observe(shader: &Shader, studio: &Studio, samples: &[Sample]) -> Result<Self, TooLarge> {
        let source = |channel: &Option<Channel>| match channel.as_ref()?.source {
            Source::Buffer(index) => shader.find(TabKind::Buffer(index)),
            _ => None,
        };
        let sources = shader.tabs.iter().map(|tab| tab.channels.each_ref().map(source)).collect();
        let mut wiring = Self {
            on_screen: vec![studio.image().tab],
            unread: Vec::new(),
            state: Vec::new(),
            untiled: Vec::new(),
            far_readers: Vec::new(),
            shown: Vec::new(),
            sources,
        };
        let mut read_at_all = Vec::new();
        let mut next = 0;
        while let Some(&tab) = wiring.on_screen.get(next) {
            next += 1;
            for (moment, sample) in samples.iter().take(2).enumerate() {
                // Only what is still unexplained is worth a second moment.
                let mut sources = wiring.sources(tab).into_iter().flatten();
                if moment > 0 && sources.all(|source| wiring.on_screen.contains(&source)) {
                    break;
                }
                for (source, read) in wiring.reads(studio.pass(tab), sample)? {
                    if read.is_far(sample) && !wiring.far_readers.contains(&tab) {
                        wiring.far_readers.push(tab);
                    }
                    read_at_all.push(source);
                    wiring.note(studio.pass(tab), source, &read, sample)?;
                }
            }
        }
        let bound = wiring.on_screen.iter().flat_map(|&tab| wiring.sources(tab)).flatten();
        wiring.unread = bound.filter(|source| !read_at_all.contains(source)).collect();
        wiring.unread.sort();
        wiring.unread.dedup();
        wiring.shown = studio.passes().map(|pass| (pass.tab, pass.shown.get())).collect();
        Ok(wiring)
    }

    /// Has a studio of the same shader, under any switches, watch what reaches the screen.
    pub fn aim(&self, studio: &Studio) {
        self.shown.iter().for_each(|&(tab, shown)| studio.pass(tab).shown.set(shown));
    }

    /// A pass's first reads of buffers, each with the buffer.
    pub fn reads(&self, pass: Pass, sample: &Sample) -> Result<Vec<(TabId, Read)>, TooLarge> {
        let sources = self.sources(pass.tab);
        if sources == [None; 4] {
            return Ok(Vec::new());
        }
        let reads = Rig::new(pass, Vec::new())?
            .shoot_reads(sample, None, sources.map(|source| source.is_some()))
            .reads;
        Ok(reads
            .into_iter()
            .filter_map(|read| Some((sources[usize::from(read.channel)]?, read)))
            .collect())
    }

    fn note(
        &mut self,
        reader: Pass,
        source: TabId,
        read: &Read,
        sample: &Sample,
    ) -> Result<(), TooLarge> {
        let mut texels = read.lanes.iter().map(|lane| read.texel(lane, sample));
        if let Some(first) = texels
            .next()
            .filter(|&first| read.lanes.len() > 8 && texels.all(|texel| texel == first))
        {
            if !self.state.contains(&(source, first)) {
                self.state.push((source, first));
            }
        } else if read.follows_screen(sample) && source != reader.tab {
            let (shown, is_new) =
                (reader.studio.pass(source).shown, !self.on_screen.contains(&source));
            if is_new || shown.get() != Vec2::ONE {
                let corner = self.corner_shown(reader, read, sample)?;
                shown.set(if is_new { corner } else { corner.max(shown.get()) });
            }
            self.on_screen.extend(is_new.then_some(source));
        }
        Ok(())
    }

    /// The share of a buffer that a read spreads over the screen, where a scene is drawn small in
    /// the corner to save time. It has to be the same on any canvas.
    fn corner_shown(&self, reader: Pass, read: &Read, sample: &Sample) -> Result<Vec2, TooLarge> {
        let Some(corner) = read.corner(sample) else { return Ok(Vec2::ONE) };
        let larger = sample.on_canvas(2.0 * sample.uniforms.resolution);
        let is_same = |(_, again): &(TabId, Read)| {
            again.expr == read.expr
                && again.corner(&larger).is_some_and(|other| other.distance(corner) < 0.02)
        };
        Ok(if self.reads(reader, &larger)?.iter().any(is_same) { corner } else { Vec2::ONE })
    }

    pub fn sources(&self, tab: TabId) -> [Option<TabId>; 4] {
        self.sources[tab.index()]
    }

    /// By channel, whether a pass reads what one of `rigged` has a hand in.
    pub fn channels_from(&self, tab: TabId, rigged: &[TabId]) -> [bool; 4] {
        self.sources(tab).map(|source| source.is_some_and(|source| self.depends_on(source, rigged)))
    }

    /// Whether a pass is one of `others`, or reads one, however indirectly.
    pub fn depends_on(&self, tab: TabId, others: &[TabId]) -> bool {
        let mut reached = vec![tab];
        let mut next = 0;
        while let Some(&tab) = reached.get(next) {
            next += 1;
            let new: Vec<_> = self
                .sources(tab)
                .into_iter()
                .flatten()
                .filter(|source| !reached.contains(source))
                .collect();
            reached.extend(new);
        }
        reached.iter().any(|tab| others.contains(tab))
    }
}
