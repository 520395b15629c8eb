/**
 * Each word is a prototype character followed by its confusables. Most come from the confusables of Unicode's
 * UTS #39, in the Latin, Greek, Cyrillic, Armenian, Cherokee, Coptic and Lisu scripts.
 */
const CONFUSABLES = `
  aɑᴀΑαАаᎪꓮ bƀƂƃƄɓʙΒβВвЬьѢѣҌҍᏏᏴⲂꓐꞴ cȼᴄСсᏟⲤⲥꓚꮯ dÐĐđƉƌɖɗᴅԁᎠᏧꓒꓓ eɆɇᴇΕεЕеҽҿᎬꓰꬲ
  fƑƒꜰϜքᵮẝꓝꞘꞙꬵ gƍǤǥɠɡɢԌցᏀᏳᶃꓖ hĦħɦʜΗНнћҺһӇӉհᎻᏂᏲⱧⲎꓧꚕ iıɨɩɪιіւᎥᵻᵼⲓꙇꭵ
  jɈɉȷᴊͿϳЈјᎫꓙꞲ kƙĸᴋΚκКкᏦⱩⲔꓗꝀ l1I|ŁłƖƗƚǀɫɭʟΙІӀӏᏞⲒⳐꓡꓲ mɱᴍΜϺМмӍᎷᵯⲘꓟ
  nŋƝƞɳɴΝηпղոռᵰⲚꓠ o0ØøƟɵᴏᴑΘΟθοσϭОоѲѳՕօᎾᏫⲐⲑⲞⲟꓳꝊꝋꬽꬾꭴꮎꮻ pþƥƿᴘΡρϸРрᏢᵽⲢⲣⳎⳏꓑ
  qʠԚԛգզ rƦɍɼɽʀгᎡᏒᴦᵲⲅꓣꭇꭈꮁ sƽʂꜱЅѕՏᏕᏚᵴꓢꮪ tŦŧƭƮȾᴛΤτТтᎢᵵⲦꓔ uɄʋᴜυμџՍսᏌᵾꓴꞟꭎꭒꮜ
  vᴠνѴѵᏙꓦꮩ wɯᴡωшѡѽԜԝաᎳᏔⲽꓪꝡꮃ x×ΧχХхⲬꓫꞳ yƴɎɏɣʏΥγУуҮүᎩᎽᶌỿⲨⲩꓬꭚ zƵƶȤȥʐᴢΖᏃᵶꓜꮓ
  2ƧƻϨꙄꝚ 3ƷȜЗзӠⲜⳄⳌꝪꞫ 4Ꮞ 5Ƽ 6ϬбᏮⳒⳓⳜ 8Ȣȣ 9ⳊⳋꝮ -‐‒–—−˗ '‘’ʹʻʼ′ "“” .·․ꓸ`;

let prototypeByGlyph: Map<string, string> | undefined;

function removeAccents(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/[\u00ad\u200c\u200d]|[\u0300-\u036f]|[\ufe00-\ufe0f]/g, '');
}

/** Player names that differ only in case, accents or invisible marks are the same name. */
export function normalizeName(name: string): string {
  return removeAccents(name).toLowerCase();
}

/** For rooms and levels, whose names match in any letter case but keep their accents. */
export function foldCase(name: string): string {
  return name.normalize('NFKC').toUpperCase().toLowerCase();
}

export function isSameName(a: string, b: string): boolean {
  return normalizeName(a) === normalizeName(b);
}

/**
 * Returns the skeletons of `name` as written and in lower case: `Ian` resembles `lan` and `ian`.
 * Two names that share a skeleton are look-alikes.
 */
export function getConfusableSkeletons(name: string): string[] {
  const table = (prototypeByGlyph ??= new Map(
    CONFUSABLES.split(/\s+/).flatMap((row) => [...row].map((glyph) => [glyph, row[0]] as const)),
  ));
  const visible = removeAccents(name).replace(/[\s\u2800\p{Default_Ignorable_Code_Point}]/gu, '');
  return [visible, visible.toLowerCase()].map((spelling) =>
    spelling
      .replace(/[^a-z]/g, (glyph) => table.get(glyph) ?? glyph)
      .toLowerCase()
      .replace(/(?<=[a-z])\p{Mark}+/gu, ''),
  );
}
