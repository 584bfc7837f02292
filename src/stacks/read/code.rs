//! The code that may stand before a list. It can name the list and give its type, and no more.

/// Keywords, types and calls of Python, NumPy, C++, Java, Go and Rust that keep a list as it is.
/// A narrow or unsigned type could wrap a coin round.
const HARMLESS: &str = "input self const constexpr static final public private let mut var val \
    auto new std np numpy dtype int long signed size_t ll integer float double \
    object int32 int64 float64 int32_t int64_t i32 i64 u32 \
    u64 usize _ array asarray arrays aslist arraylist list of tuple vector vec from";

pub fn words(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = code.split(|mark: char| !mark.is_alphanumeric() && mark != '_');
    let start = move |word: &str| word.as_ptr().addr() - code.as_ptr().addr();
    words.filter(|word| !word.is_empty()).map(move |word| (start(word), word))
}

pub fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

pub fn is_harmless(word: &str) -> bool {
    is_in(HARMLESS, word)
}

/// Whether `lead`, which is all that stands before the list's `bracket`, leaves the coins alone.
pub fn keeps_list(lead: &str, bracket: &str) -> bool {
    let code = without_caption(lead).trim();
    let is_plain = |mark: char| {
        mark.is_alphanumeric() || mark.is_whitespace() || "_[](){}<>=＝:,;.&!'\"`".contains(mark)
    };
    // Other calls take a size in their round brackets, as in `vector<int> a(100, 7)`.
    let takes_coins = code.is_empty()
        || code.ends_with(['=', '＝', ':', '('])
        || code.ends_with(".of")
        || code.ends_with(".asList");
    let mut names = words(code).filter_map(|(start, word)| {
        let (before, after) = (&code[..start], &code[start + word.len()..]);
        let is_size = after.starts_with(']') || (after.starts_with('>') && is_digits(word));
        (!is_size && !is_harmless(word)).then_some((before, after))
    });
    code.chars().all(is_plain)
        && !code.contains("==")
        && code.matches('!').count() == code.matches("vec!").count()
        && (takes_coins || bracket != "(")
        && names.next().is_none_or(|(before, after)| is_variable(before, after))
        && names.next().is_none()
}

/// The room that `lead` declares, as in `int a[5] =` and `array<int, 5> a`.
pub fn declared_size(lead: &str) -> Option<usize> {
    let lead = without_caption(lead);
    let mut sizes =
        words(lead).filter(|(start, word)| lead[start + word.len()..].starts_with([']', '>']));
    sizes.find_map(|(_, word)| word.parse().ok())
}

fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether this is only words, such as `Coins (top first)` or `Out[1]`, and opens no call.
pub fn is_caption(text: &str) -> bool {
    text.chars().all(|mark| mark.is_alphanumeric() || " #*()[]".contains(mark))
        && text.matches(['(', '[']).count() == text.matches([')', ']']).count()
}

/// Drops words such as `Example 1:`. The `a:` of `a: set = {1, 2}` is code, and stays.
fn without_caption(lead: &str) -> &str {
    let Some((caption, rest)) = lead.split_once([':', '：']) else { return lead };
    let gives_type = caption.starts_with(char::is_lowercase) && rest.contains('=');
    match is_caption(caption) && !gives_type && !rest.starts_with([':', '=']) {
        true if caption.starts_with("**") => rest.trim_start_matches('*'),
        true => rest,
        false => lead,
    }
}

/// A name is the list's own if it is given a value or follows a type. Any other may be a call.
fn is_variable(before: &str, after: &str) -> bool {
    let next = after.trim_start_matches(|mark: char| "\"'[] \t".contains(mark));
    let is_assigned = next.starts_with(['=', '＝', ':']) && !next.starts_with("::");
    let follows_type = before.ends_with(' ')
        && words(before).last().is_some_and(|(_, word)| word != "new")
        && !after.starts_with(['<', '.'])
        && (!next.starts_with('(') || before.ends_with("> "));
    !before.contains(['=', '(']) && (is_assigned || follows_type)
}
