//! What the options of a solve mean, for every front end that takes them.

use crate::{DatabaseKind, Metric, Rules};
use bytesize::ByteSize;
use std::env;
use std::path::PathBuf;

/// The directory that `MERELS_DB` names, if it is set and not empty.
pub fn directory_from_environment() -> Option<PathBuf> {
    env::var_os("MERELS_DB").filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// The rules' own folder in the platform's data folder, if the account has one.
pub fn data_directory(rules: &Rules) -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("merels").join(rules.folder_name()))
}

/// The options that say what to make, as a command line or keywords have them.
#[derive(Clone, Debug)]
pub struct KindOptions {
    /// The richest metric.
    pub metric: Metric,
    /// Whether to leave tables out.
    pub compact: bool,
    /// Whether to make a pocket database.
    pub pocket: bool,
    /// What to make that from.
    pub from: Option<PathBuf>,
    /// Whether to rank the draws.
    pub draw_ranks: bool,
}

/// [`KindOptions`] that do not go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Clash {
    /// A compact database with distances.
    #[error("a compact database holds values only; ask for wdl")]
    CompactDistances,
    /// Ranked draws in a database of values alone.
    #[error("ranked draws serve play, which needs distances; ask for dtc or dtm")]
    RanksWithoutDistances,
    /// A pocket database that is also compact, ranked, or of another metric.
    #[error(
        "a pocket database has a content of its own, and takes no metric, ranks or compacting; leave those out"
    )]
    PocketAndMore,
    /// A database to read, for a solve that makes no pocket database.
    #[error("only a pocket database is made from another; ask for one, or name no other database")]
    SourceWithoutPocket,
}

impl TryFrom<KindOptions> for DatabaseKind {
    type Error = Clash;

    fn try_from(options: KindOptions) -> Result<DatabaseKind, Clash> {
        let KindOptions { metric, compact, pocket, from, draw_ranks } = options;
        match (metric, compact, draw_ranks) {
            (Metric::Dtc, false, false) if pocket => Ok(DatabaseKind::Pocket { from }),
            _ if pocket => Err(Clash::PocketAndMore),
            _ if from.is_some() => Err(Clash::SourceWithoutPocket),
            (Metric::Dtc | Metric::Dtm, true, _) => Err(Clash::CompactDistances),
            (Metric::Wdl, _, true) => Err(Clash::RanksWithoutDistances),
            (Metric::Wdl, true, false) => Ok(DatabaseKind::Compact),
            (Metric::Dtc, false, true) => Ok(DatabaseKind::DtcWithDrawRanks),
            (Metric::Dtm, false, true) => Ok(DatabaseKind::DtmWithDrawRanks),
            (_, false, false) => Ok(metric.into()),
        }
    }
}

/// Reads the bound of `--up-to`, such as `6-5`. The error says what to write instead.
pub fn read_stone_counts(text: &str) -> Result<(u8, u8), &'static str> {
    let count = |text: &str| text.trim().parse().ok().filter(|count| (3..=12).contains(count));
    let counts = text.split_once('-').and_then(|(one, other)| count(one).zip(count(other)));
    counts.ok_or("write two stone counts from 3 to 12, such as 6-5")
}

/// Reads sizes as `dd` does: `4G` and `4GiB` are powers of 1024, and `4GB` of 1000.
pub fn read_size(text: &str) -> Result<u64, &'static str> {
    // To `bytesize` a bare `G` is a power of 1000.
    let binary =
        if text.trim().ends_with(['k', 'm', 'g', 't', 'K', 'M', 'G', 'T']) { "i" } else { "" };
    let bytes = format!("{}{binary}", text.trim()).parse().ok().map(|ByteSize(bytes)| bytes);
    bytes
        .filter(|bytes| (1..u64::MAX).contains(bytes))
        .ok_or("write a size such as 4G, 512M or 1.5GiB")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_that_clash_are_refused_and_the_rest_are_kept() {
        let mut kinds = 0;
        for (metric, flags) in
            Metric::ALL.into_iter().flat_map(|one| (0..16).map(move |n| (one, n)))
        {
            let [compact, pocket, has_source, draw_ranks] =
                [1, 2, 4, 8].map(|bit| flags & bit != 0);
            let from = has_source.then(PathBuf::new);
            let Ok(kind) =
                DatabaseKind::try_from(KindOptions { metric, compact, pocket, from, draw_ranks })
            else {
                continue;
            };
            let kept = (kind.metric(), kind.is_compact(), kind.is_pocket(), kind.has_draw_ranks());
            assert_eq!(kept, (metric, compact, pocket, draw_ranks));
            assert_eq!(has_source, matches!(kind, DatabaseKind::Pocket { from: Some(_) }));
            kinds += 1;
        }
        assert_eq!(kinds, 8);
    }

    #[test]
    fn sizes_read_in_binary_unless_the_unit_is_decimal() {
        for (text, bytes) in [
            ("4G", 4 << 30),
            ("4GiB", 4 << 30),
            ("4 gi", 4 << 30),
            ("4GB", 4_000_000_000),
            ("512M", 512 << 20),
            ("1.5g", 3 << 29),
            ("4096", 4096),
            ("4096B", 4096),
        ] {
            assert_eq!(read_size(text), Ok(bytes), "{text}");
        }
    }

    #[test]
    fn what_is_no_size_is_refused() {
        for text in ["", "G", "0", "-4G", "4X", "4GG", "4é", "1,5G", "nan", "1e3", "99999999T"] {
            assert!(read_size(text).is_err(), "{text}");
        }
    }
}
