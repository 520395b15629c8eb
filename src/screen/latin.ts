/** Key: the first letter of a code point range. Value: the ASCII for each letter, in order. */
const TRANSLITERATIONS: Readonly<Record<string, string>> = {
  α: 'a v g d e z i th i k l m n x o p r s s t y f ch ps o',
  а: `a b v g d e zh z i j k l m n o p r s t u f kh ts ch sh shch " y ' eh yu ya e yo dj gj ye dz i yi j lj nj c kj i w dz`,
  א: `' b g d h v z ch t y k k l m m n n s ' p p ts ts q r sh t`,
  ء: `' a a w i y a b h t th j h kh d dh r z s sh s d t z ' gh`,
  ف: 'f q k l m n h w a y',
};

/** Characters without a Unicode decomposition. `ASCII_EQUIVALENTS` has the same order. */
const NON_DECOMPOSABLE = 'ŁłØøĐđıŒœÆæßÐðÞþҐґ‘’“”–—';
const ASCII_EQUIVALENTS = 'LlOoDdiOoAasDdTtGg\'\'""--';

/** Transliterates `character` to printable ASCII without accents; `undefined` if unsupported. */
export function toLatin(character: string): string | undefined {
  const [base] = character.normalize('NFKD');
  if (base >= ' ' && base <= '~') return base;
  return (
    ASCII_EQUIVALENTS[NON_DECOMPOSABLE.indexOf(base)] ??
    transliterate(character) ??
    transliterate(base)
  );
}

function transliterate(letter: string): string | undefined {
  const lowercase = letter.toLowerCase();
  for (const [firstLetter, spellings] of Object.entries(TRANSLITERATIONS)) {
    const spelling = spellings.split(' ').at(lowercase.charCodeAt(0) - firstLetter.charCodeAt(0));
    if (!spelling || lowercase < firstLetter) continue;
    return lowercase === letter ? spelling : spelling[0].toUpperCase() + spelling.slice(1);
  }
  return undefined;
}
