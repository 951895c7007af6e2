use super::*;
use merels_tables::index::Symmetry;

#[test]
fn every_path_agrees_with_the_portable_one() {
    for path in Simd::available() {
        assert!(dispatch!(path, |lanes| trial::agrees_with_portable(lanes)), "{}", path.name());
    }
}

#[test]
fn a_path_with_one_faulty_operation_fails_its_trial() {
    #[derive(Clone, Copy)]
    struct Faulty;
    impl Lanes for Faulty {
        fn name(self) -> &'static str {
            "faulty"
        }
        fn transpose_bits(self, vector: Vector) -> Vector {
            vector
        }
    }
    assert!(!trial::agrees_with_portable(Faulty));
}

#[test]
fn the_portable_path_moves_what_it_says() {
    let vector = Vector::from_bytes(std::array::from_fn(|byte| byte as u8));
    assert_eq!(Portable.transpose_bytes(&vector).bytes()[8 * 2 + 5], 8 * 5 + 2);
    let bit = |place: u32| Vector([1 << place; 8]);
    assert_eq!(Portable.transpose_bits(bit(8 * 2 + 5)), bit(8 * 5 + 2));
    let mut across = [Vector::ZERO; 8];
    across[3] = bit(8 + 6);
    Portable.transpose_across(&mut across);
    assert_eq!((across[3], across[6]), (Vector::ZERO, bit(8 + 3)));
    assert_eq!(Portable.flag_at_least(vector, 62), Portable.flag_bytes(3 << 62));
    assert_eq!(Portable.equal(vector, 9), 1 << 9);
    let (mask, mut packed) = (0x8000_0100_0000_0006, [0; 64]);
    Portable.compress(vector, mask, &mut packed);
    assert_eq!(packed[..4], [1, 2, 40, 63]);
    assert_eq!(Portable.expand(&packed, mask), Portable.and(vector, Portable.flag_bytes(mask)));
}

#[test]
fn shuffles_follow_the_group() {
    let plain = Vector::from_bytes(std::array::from_fn(|byte| byte as u8));
    let vector = Portable.for_plane(&plain);
    assert_eq!(Portable.for_table(&Portable.mirror(&vector)), Portable.transpose_bytes(&plain));
    for (g, j) in Symmetry::all().flat_map(|g| Symmetry::all().map(move |j| (g, j))) {
        let found = Portable
            .for_table(&Portable.turn_bytes(Portable.shuffle_words(vector, Shuffle::of(j)), g));
        for (byte, from) in found.bytes().into_iter().enumerate() {
            let (h, k) = (Symmetry::new(byte / 8), Symmetry::new(byte));
            assert_eq!(usize::from(from), 8 * (g.undo(h) * j).index() + g.undo(k).index());
        }
    }
}

#[test]
fn a_path_that_is_not_there_is_refused_by_name() {
    let refusal = Simd::choose(Some("mmx")).unwrap_err().to_string();
    assert!(refusal.contains("mmx") && refusal.contains("portable"), "{refusal}");
}
