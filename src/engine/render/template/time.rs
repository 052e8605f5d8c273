//! Go's `time` package, in UTC and in whole seconds.

/// What `now` returns, so that a render repeats: the start of 2026.
pub const NOW: i64 = 1_767_225_600;

/// Go's zero time: the start of the year 1.
pub const ZERO: i64 = -62_135_596_800;

pub const DEFAULT_LAYOUT: &str = "2006-01-02 15:04:05 -0700 MST";
pub const RFC_3339: &str = "2006-01-02T15:04:05Z07:00";

const DAY: i64 = 86_400;
const WEEKDAYS: [&str; 7] = [
    "Thursday",
    "Friday",
    "Saturday",
    "Sunday",
    "Monday",
    "Tuesday",
    "Wednesday",
];
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// The parts of Go's reference time. Of two that start alike, the longer comes first.
const LAYOUT_WORDS: [&str; 28] = [
    "January",
    "Jan",
    "Monday",
    "Mon",
    "MST",
    "2006",
    "01",
    "02",
    "03",
    "04",
    "05",
    "06",
    "15",
    "1",
    "2",
    "_2",
    "3",
    "4",
    "5",
    "PM",
    "pm",
    "Z07:00",
    "Z0700",
    "Z07",
    "-07:00",
    "-0700",
    "-07",
    ".999999999",
];

pub fn format(seconds: i64, layout: &str) -> String {
    let days = seconds.div_euclid(DAY);
    let (year, month, day) = civil_date(days);
    let of_day = seconds.rem_euclid(DAY);
    let (hour, minute, second) = (of_day / 3600, of_day / 60 % 60, of_day % 60);
    let half_day_hour = (hour + 11) % 12 + 1;
    let (month_name, weekday) = (
        MONTHS[month as usize - 1],
        WEEKDAYS[days.rem_euclid(7) as usize],
    );
    let mut written = String::new();
    for word in words(layout) {
        written += &match word {
            "January" => month_name.into(),
            "Jan" => month_name[..3].into(),
            "Monday" => weekday.into(),
            "Mon" => weekday[..3].into(),
            "MST" => "UTC".into(),
            "2006" => format!("{year:04}"),
            "06" => format!("{:02}", year % 100),
            "01" | "1" => format!("{month:00$}", word.len()),
            "02" | "2" => format!("{day:00$}", word.len()),
            "_2" => format!("{day:2}"),
            "15" => format!("{hour:02}"),
            "03" | "3" => format!("{half_day_hour:00$}", word.len()),
            "04" | "4" => format!("{minute:00$}", word.len()),
            "05" | "5" => format!("{second:00$}", word.len()),
            "PM" => if hour < 12 { "AM" } else { "PM" }.into(),
            "pm" => if hour < 12 { "am" } else { "pm" }.into(),
            "Z07:00" | "Z0700" | "Z07" => "Z".into(),
            "-07:00" | "-0700" | "-07" => word.replace("-07", "+00"),
            ".999999999" => String::new(),
            other => other.to_owned(),
        };
    }
    written
}

/// Reads a time that is written in digits. `Err` has the part of the layout that is anything else.
pub fn parse<'a>(layout: &'a str, mut text: &str) -> Result<Option<i64>, &'a str> {
    let mut fields = [0, 1, 1, 0, 0, 0];
    for word in words(layout) {
        if let Some(field) = ["2006", "01", "02", "15", "04", "05"]
            .iter()
            .position(|known| *known == word)
        {
            let Some(number) = text
                .get(..word.len())
                .and_then(|digits| digits.parse::<u16>().ok())
            else {
                return Ok(None);
            };
            fields[field] = i64::from(number);
            text = &text[word.len()..];
        } else if word.starts_with('Z') && text.starts_with('Z') {
            text = &text[1..];
        } else if LAYOUT_WORDS.contains(&word) {
            return Err(word);
        } else if let Some(rest) = text.strip_prefix(word) {
            text = rest;
        } else {
            return Ok(None);
        }
    }
    let [year, month, day, hour, minute, second] = fields;
    let days = days_since_1970(year, month, day);
    if !text.is_empty()
        || civil_date(days) != (year, month, day)
        || hour > 23
        || minute > 59
        || second > 59
    {
        return Ok(None);
    }
    Ok(Some(days * DAY + hour * 3600 + minute * 60 + second))
}

/// The seconds in a duration such as `-1h30m`.
pub fn parse_duration(text: &str) -> Option<f64> {
    let mut rest = text.strip_prefix(['-', '+']).unwrap_or(text);
    let is_numeric = |character: char| character.is_ascii_digit() || character == '.';
    let mut seconds = 0.0;
    if rest == "0" {
        return Some(seconds);
    }
    loop {
        let (number, after) = rest.split_at(rest.find(|character| !is_numeric(character))?);
        let unit;
        (unit, rest) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        let unit = match unit {
            "ns" => 1e-9,
            "us" | "µs" => 1e-6,
            "ms" => 1e-3,
            "s" => 1.0,
            "m" => 60.0,
            "h" => 3600.0,
            _ => return None,
        };
        seconds += number.parse::<f64>().ok()? * unit;
        if rest.is_empty() {
            return Some(if text.starts_with('-') {
                -seconds
            } else {
                seconds
            });
        }
    }
}

pub fn format_duration(seconds: i64) -> String {
    let (sign, size) = (if seconds < 0 { "-" } else { "" }, seconds.unsigned_abs());
    match (size / 3600, size / 60 % 60, size % 60) {
        (0, 0, seconds) => format!("{sign}{seconds}s"),
        (0, minutes, seconds) => format!("{sign}{minutes}m{seconds}s"),
        (hours, minutes, seconds) => format!("{sign}{hours}h{minutes}m{seconds}s"),
    }
}

/// Splits a layout into the words that stand for something, and single other characters.
fn words(mut layout: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = layout.chars().next()?;
        let known = LAYOUT_WORDS
            .iter()
            .find(|word| layout.starts_with(*word) && !layout.starts_with("_2006"));
        let word;
        (word, layout) = layout.split_at(known.map_or(first.len_utf8(), |word| word.len()));
        Some(word)
    })
}

/// Years are counted from March here, which puts the leap day last.
fn days_since_1970(year: i64, month: i64, day: i64) -> i64 {
    let (year, month) = if month <= 2 {
        (year - 1, month + 9)
    } else {
        (year, month - 3)
    };
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (153 * month + 2) / 5 + day - 719_469
}

fn civil_date(days: i64) -> (i64, i64, i64) {
    // 400 years have 146,097 days, so the estimate is at most two years too late.
    let mut year = 1971 + (days * 400).div_euclid(146_097);
    while days_since_1970(year, 1, 1) > days {
        year -= 1;
    }
    let month = (1..=12)
        .rfind(|month| days_since_1970(year, *month, 1) <= days)
        .unwrap_or(1);
    (year, month, days - days_since_1970(year, month, 1) + 1)
}
