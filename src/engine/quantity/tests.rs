use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Dimension::{Bytes, Cores};
use super::*;

fn q(text: &str) -> Quantity {
    text.parse().unwrap()
}

#[test]
fn prints_what_a_real_api_server_prints() {
    for row in include_str!("../../../tests/cases/quantities.tsv")
        .lines()
        .skip(1)
    {
        let [spelling, canonical, stored] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        match serde_json::from_str::<String>(spelling)
            .unwrap()
            .parse::<Quantity>()
        {
            Err(_) => assert_eq!(canonical, "invalid", "{spelling}"),
            Ok(value) if value.overflows_kubernetes() => {}
            Ok(value) if value.is_negative() => {
                assert_eq!((value.echoed().as_str(), stored), (canonical, "negative"))
            }
            Ok(value) => assert_eq!(
                [value.echoed(), value.stored().echoed()],
                [canonical, stored],
                "{spelling}"
            ),
        }
    }
}

#[test]
fn a_sum_takes_the_format_of_its_first_operand_that_is_not_zero() {
    assert_eq!((q("1Gi") + q("1G")).to_string(), "2073741824");
    assert_eq!((q("0") + q("1Gi") + q("1Gi")).to_string(), "2Gi");
    assert_eq!((q("1G") + q("1000Ki")).to_string(), "1001024k");
}

#[test]
fn enormous_and_tiny_texts_are_read_at_once() {
    assert!(q("1e999999999").overflows_kubernetes());
    assert!(q(&"9".repeat(1_000_000)).overflows_kubernetes());
    assert_eq!(q("1e-999999999"), q("1n"));
    assert_eq!(q(&format!("0.{}1Gi", "0".repeat(1_000_000))), q("1n"));
}

#[test]
fn sizes_read_in_the_largest_unit_that_they_reach() {
    let sizes = [
        "1368Mi", "2048Mi", "512M", "1G", "100001Mi", "512m", "512", "2.3Gi", "0",
    ]
    .map(|size| q(size).readable(Bytes));
    assert_eq!(
        sizes,
        [
            "≈1.34Gi",
            "2Gi",
            "≈488.3Mi",
            "≈953.7Mi",
            "≈97.7Gi",
            "0.512 B",
            "512 B",
            "≈2.3Gi",
            "0"
        ]
    );
    assert_eq!(q("1570m").readable(Cores), "1.57");
}

#[test]
fn the_gap_between_suffixes_grows_with_the_unit() {
    let gap = |at: usize| {
        Decimal::percent(
            BINARY_UNITS[at].1 - DECIMAL_UNITS[at].1,
            BINARY_UNITS[at].1,
            1,
        )
        .to_string()
    };
    assert_eq!([gap(0), gap(1), gap(2)], ["2.3", "4.6", "6.9"]);
}

#[test]
fn docker_sizes_are_binary_in_any_case() {
    for (text, size) in [
        ("512m", "512Mi"),
        ("512MB", "512Mi"),
        ("1.5g", "1536Mi"),
        ("2 GiB", "2Gi"),
        ("10", "10"),
    ] {
        assert_eq!(parse_docker_size(text), Some(q(size)), "{text}");
    }
    assert_eq!(["512Mi", "", "-1m"].map(parse_docker_size), [None; 3]);
}

#[test]
fn slips_come_with_their_likeliest_corrections_first() {
    let slips: &[(&str, Dimension, MistakeKind, &[&str])] = &[
        ("512m", Bytes, MistakeKind::Millibytes, &["512Mi", "512M"]),
        ("1GB", Bytes, MistakeKind::Invalid, &["1Gi", "1G"]),
        ("1,5Gi", Bytes, MistakeKind::Invalid, &["1.5Gi"]),
        ("“512Mi”", Bytes, MistakeKind::Invalid, &["512Mi"]),
        ("512 MiB", Bytes, MistakeKind::Invalid, &["512Mi"]),
        ("512", Bytes, MistakeKind::BareBytes, &["512Mi"]),
        ("2", Bytes, MistakeKind::BareBytes, &["2Gi", "2Mi"]),
        ("512M", Bytes, MistakeKind::DecimalSuffix, &["512Mi"]),
        (
            "2469606195200m",
            Bytes,
            MistakeKind::Fractional,
            &["2356Mi"],
        ),
        ("lots", Bytes, MistakeKind::Invalid, &[]),
        ("1,5", Cores, MistakeKind::Invalid, &["1.5"]),
        ("0.5 cores", Cores, MistakeKind::Invalid, &["0.5"]),
        ("250 millicores", Cores, MistakeKind::Invalid, &["250m"]),
        ("100M", Cores, MistakeKind::CpuSizeSuffix, &["100m"]),
        ("500", Cores, MistakeKind::BareCores, &["500m"]),
    ];
    for (text, dimension, kind, corrections) in slips {
        let slip = diagnose(text, *dimension).unwrap();
        assert_eq!(
            (slip.kind, slip.corrections.join(" ")),
            (*kind, corrections.join(" ")),
            "{text}"
        );
    }
    for (text, dimension) in [
        ("16", Cores),
        ("500m", Cores),
        ("1073741824", Bytes),
        ("1.5Gi", Bytes),
        ("0", Bytes),
    ] {
        assert_eq!(diagnose(text, dimension), None, "{text}");
    }
}

const SPELLING: &str = "[0-9]{1,7}(\\.[0-9]{1,12})?(n|u|m||k|M|G|Ki|Mi|Gi|e-?[0-9])";

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_printed_form_reads_back_as_the_same_amount(text in SPELLING) {
        let value = q(&text);
        for printed in [value.to_string(), value.echoed(), value.for_manifest(Bytes), value.for_manifest(Cores)] {
            prop_assert_eq!(q(&printed), value);
        }
    }

    #[test]
    fn a_suffix_is_a_multiplication(whole in 0..100_000_u64, thousandths in 0..1000_u64, at in 0..4_usize) {
        for (suffix, unit) in [BINARY_UNITS[at], DECIMAL_UNITS[at]] {
            prop_assert_eq!(q(&format!("{whole}.{thousandths:03}{suffix}")) * 1000, unit * (whole * 1000 + thousandths));
        }
    }

    #[test]
    fn multiplying_is_repeated_adding(text in SPELLING, times in 0..20_u64) {
        prop_assert_eq!((0..times).map(|_| q(&text)).sum::<Quantity>(), q(&text) * times);
    }

    #[test]
    fn storing_rounds_up_by_less_than_a_thousandth(text in SPELLING) {
        let added = q(&text).stored() - q(&text);
        prop_assert!(Quantity::ZERO <= added && added < q("1m"));
    }

    #[test]
    fn a_correction_is_never_a_worse_slip(text in "[0-9,. ]{0,6}[a-zA-Z“é ]{0,3}", is_cpu: bool) {
        let dimension = if is_cpu { Cores } else { Bytes };
        for correction in diagnose(&text, dimension).map(|slip| slip.corrections).unwrap_or_default() {
            prop_assert!(diagnose(&correction, dimension).is_none_or(|slip| slip.kind == MistakeKind::DecimalSuffix));
        }
    }
}
