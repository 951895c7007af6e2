//! What the options of a solve mean, for every front end that takes them.

use crate::Rules;
use bytesize::ByteSize;
use std::env;
use std::path::PathBuf;

/// The directory that `MERELS_DB` names, if it is set and not empty.
pub fn directory_from_environment() -> Option<PathBuf> {
    env::var_os("MERELS_DB").filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// The rules' own folder in the platform's data folder, if the account has one.
pub fn data_directory(rules: &Rules) -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("merels").join(folder_name(rules)))
}

/// `standard`, `lasker`, `standard-stones-6-no-flying` and so on.
fn folder_name(rules: &Rules) -> String {
    let options = rules.options().join(" ").replace("--", "");
    let options = options
        .strip_prefix("variant ")
        .map_or_else(|| format!("standard {options}"), str::to_owned);
    options.trim_end().replace(' ', "-")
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
    use super::read_size;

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
