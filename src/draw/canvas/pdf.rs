//! A canvas as a PDF of one page. Text stays text, and the letters that it uses are embedded.
//!
//! krilla and svg2pdf could embed the font for us. Each builds on the same two crates as this file,
//! and adds some twenty or forty more, with over 250,000 lines, to everyone's build.

use std::collections::BTreeSet;
use std::io::Write;

use ab_glyph::Font;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use subsetter::GlyphRemapper;
use tiny_skia::{Path, PathSegment, Transform};

use super::font::{DIGIT_HEIGHT, Face, Type};
use super::{Canvas, POINTS_PER_METRE, Paint, Point, Shape};
use crate::draw::theme::Color;

/// A PDF measures letters in thousandths of the type's size.
const EM: f32 = 1000.0;

impl Canvas {
    pub(super) fn pdf(&self) -> Vec<u8> {
        let zoom = (POINTS_PER_METRE / self.units_per_metre()) as f32;
        let (width, height) = (zoom * self.width as f32, zoom * self.height as f32);
        let mut page = Page {
            content: Content::new(),
            place: Transform::from_row(zoom, 0.0, 0.0, -zoom, 0.0, height),
            subsets: [false, true].map(|bold| Subset::of(self, bold)),
        };
        page.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        for shape in &self.shapes {
            match shape {
                Shape::Path(path, paint) => page.path(path.clone().finish(), *paint),
                Shape::Text(text, at, style) => page.text(text, *at, style),
            }
        }

        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        let [catalog, pages, only_page, content, info] = std::array::from_fn(|_| next.bump());
        let used = page.subsets.iter().filter(|subset| !subset.letters.is_empty());
        let fonts: Vec<_> =
            used.map(|subset| (subset.name(), subset.embed(&mut pdf, &mut next))).collect();
        pdf.set_version(1, 4);
        pdf.catalog(catalog).pages(pages);
        pdf.pages(pages).kids([only_page]).count(1);
        (pdf.page(only_page).parent(pages).contents(content))
            .media_box(Rect::new(0.0, 0.0, short(width), short(height)))
            .resources()
            .fonts()
            .pairs(fonts);
        pdf.stream(content, &deflate(&page.content.finish())).filter(Filter::FlateDecode);
        pdf.document_info(info).title(TextStr(&self.description));
        pdf.finish()
    }
}

struct Page {
    content: Content,
    /// From the canvas's units to points, which count from the bottom left.
    place: Transform,
    /// Regular, then bold.
    subsets: [Subset; 2],
}

impl Page {
    fn path(&mut self, path: Option<Path>, paint: Paint) {
        let Some(path) = path.and_then(|path| path.transform(self.place)) else { return };
        let content = &mut self.content;
        let (Paint::Fill(color) | Paint::Stroke(color, _)) = paint;
        let [red, green, blue] = rgb(color);
        match paint {
            Paint::Fill(_) => content.set_fill_rgb(red, green, blue),
            Paint::Stroke(_, width) => content
                .set_stroke_rgb(red, green, blue)
                .set_line_width(short(self.place.sx * width as f32)),
        };
        let mut pen = (0.0, 0.0);
        for segment in path.segments() {
            let end = match segment {
                PathSegment::MoveTo(to)
                | PathSegment::LineTo(to)
                | PathSegment::QuadTo(_, to)
                | PathSegment::CubicTo(_, _, to) => (short(to.x), short(to.y)),
                PathSegment::Close => pen,
            };
            match segment {
                PathSegment::MoveTo(_) => content.move_to(end.0, end.1),
                PathSegment::LineTo(_) => content.line_to(end.0, end.1),
                // A PDF has only cubic curves. This one is the same as the quadratic.
                PathSegment::QuadTo(control, _) => {
                    let [(a, b), (c, d)] = [pen, end].map(|(x, y)| {
                        (short((x + 2.0 * control.x) / 3.0), short((y + 2.0 * control.y) / 3.0))
                    });
                    content.cubic_to(a, b, c, d, end.0, end.1)
                }
                PathSegment::CubicTo(a, b, _) => {
                    content.cubic_to(short(a.x), short(a.y), short(b.x), short(b.y), end.0, end.1)
                }
                PathSegment::Close => content.close_path(),
            };
            pen = end;
        }
        match paint {
            Paint::Fill(_) => content.fill_nonzero(),
            Paint::Stroke(..) => content.stroke(),
        };
    }

    fn text(&mut self, text: &str, (x, y): Point, style: &Type) {
        let subset = &self.subsets[usize::from(style.bold)];
        let (back, down) = (style.anchor * style.width(text), style.size * DIGIT_HEIGHT / 2.0);
        let (x, y) = if style.upward { (x + down, y + back) } else { (x - back, y + down) };
        let mut start = tiny_skia::Point::from_xy(x as f32, y as f32);
        self.place.map_point(&mut start);
        let (cos, sin) = if style.upward { (0.0, 1.0) } else { (1.0, 0.0) };
        let [red, green, blue] = rgb(style.color);
        self.content
            .set_fill_rgb(red, green, blue)
            .begin_text()
            .set_font(subset.name(), short(self.place.sx * style.size as f32))
            .set_text_matrix([cos, sin, -sin, cos, short(start.x), short(start.y)]);
        {
            let mut line = self.content.show_positioned();
            let (mut items, mut codes) = (line.items(), Vec::new());
            for letter in subset.face.set(text) {
                if letter.kerning != 0.0 {
                    items.show(Str(&std::mem::take(&mut codes)));
                    items.adjust(-subset.thousandths(letter.kerning));
                }
                codes.extend(subset.code(letter.character).to_be_bytes());
            }
            items.show(Str(&codes));
        }
        self.content.end_text();
    }
}

/// The letters of one face that a picture uses. A letter's code is its place among them, from 1,
/// so even one that the face lacks can be searched for and copied.
struct Subset {
    face: &'static Face,
    /// Ascending.
    letters: Vec<char>,
}

impl Subset {
    fn of(canvas: &Canvas, bold: bool) -> Self {
        let letters = canvas.shapes.iter().flat_map(|shape| match shape {
            Shape::Text(text, _, style) if style.bold == bold => text.chars(),
            _ => "".chars(),
        });
        Self { face: Face::of(bold), letters: BTreeSet::from_iter(letters).into_iter().collect() }
    }

    fn name(&self) -> Name<'static> {
        Name(self.face.name.as_bytes())
    }

    fn code(&self, letter: char) -> u16 {
        self.letters.partition_point(|&other| other <= letter) as u16
    }

    fn thousandths(&self, units: f32) -> f32 {
        short(EM * units / self.face.units_per_em())
    }

    /// Writes the font as ISO 32000-1, 9.7 has it: a composite font, over one with two-byte codes.
    fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Ref {
        let [composite, coded, descriptor, file, to_glyph, to_unicode] =
            std::array::from_fn(|_| next.bump());
        let font = &self.face.font;
        let glyphs = self.letters.iter().map(|&letter| font.glyph_id(letter));
        let mut kept = GlyphRemapper::new();
        let numbers = [0].into_iter().chain(glyphs.clone().map(|glyph| kept.remap(glyph.0)));
        pdf.stream(to_glyph, &numbers.flat_map(u16::to_be_bytes).collect::<Vec<_>>());
        let bytes =
            subsetter::subset(font.font_data(), 0, &kept).expect("the built-in font is sound");
        pdf.stream(file, &deflate(&bytes))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), bytes.len() as i32);

        // A subset is named by six capitals, which tell it from others in the same document.
        let hash = crc32fast::hash(&bytes);
        let tag = (0..6).map(|place| char::from(b'A' + (hash / 26u32.pow(place) % 26) as u8));
        let name = format!("{}+{}", String::from_iter(tag), self.face.name);
        let name = Name(name.as_bytes());
        let system =
            SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
        pdf.type0_font(composite)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(coded)
            .to_unicode(to_unicode);
        pdf.cid_font(coded)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(system)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(to_glyph)
            .widths()
            .consecutive(1, glyphs.map(|glyph| self.thousandths(font.h_advance_unscaled(glyph))));
        let [ascent, descent] =
            [font.ascent_unscaled(), font.descent_unscaled()].map(|at| self.thousandths(at));
        // A reader needs the box and the stem only to imitate a font that is not embedded.
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(-EM, -EM / 2.0, 2.0 * EM, 1.25 * EM))
            .stem_v(0.1 * EM)
            .italic_angle(0.0)
            .ascent(ascent)
            .descent(descent)
            .cap_height(DIGIT_HEIGHT as f32 * EM)
            .font_file2(file);

        let mut map = UnicodeCmap::new(Name(b"Letters"), system);
        self.letters.iter().for_each(|&letter| map.pair(self.code(letter), letter));
        pdf.stream(to_unicode, &map.finish());
        composite
    }
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("the bytes go to memory")
}

/// Hundredths of a point are finer than any printer, and keep the file small.
fn short(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

fn rgb(Color(red, green, blue): Color) -> [f32; 3] {
    [red, green, blue].map(|part| (f32::from(part) / 0.255).round() / 1000.0)
}
