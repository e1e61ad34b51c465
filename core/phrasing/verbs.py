"""A verb in each mood that can carry a command. None of them is negative."""

_GODAN = {
    "う": ("わ", "い", "え", "お", "っ"),
    "く": ("か", "き", "け", "こ", "っ"),
    "す": ("さ", "し", "せ", "そ", "し"),
    "ぶ": ("ば", "び", "べ", "ぼ", "ん"),
    "る": ("ら", "り", "れ", "ろ", "っ"),
}
_BEFORE_ICHIDAN_RU = "えけげせぜてでねべめれちり見出"
_PLEASE = "{,ください,くれ,くれよ,ちょうだい,ほしい,おくれ,もらいます,いただきます,な,や,ね}"

# In terms of a verb's stems: for やる, MASU is やり, T やっ, LETS やろ, MAKE やらせ and ORDER やれ.
_MOODS = {
    "will": "PLAIN,MASU{ます,まっす,やす},T{とく,ときます,ちゃう,ちゃいます,てみる,てみます}",
    "want": f"MASU{{たい,てえ,たか}},MAKEて{_PLEASE}",
    "lets": "{LETS,MASUましょ,Tちゃお,Tちゃいましょ,Tていこ,Tてみよ}{,う,うか,っか,か,うや,や},"
    "PLAIN{か,べ},MASUま{す,っ}か",
    "please": f"Tて{_PLEASE},Tちゃって,ORDER",
    "did": "T{た,ちゃった,ちゃってる,とる},MASUました,Tて{,い}{る,た,ます,ました}",
    "favour": "T{てあげ{る,よう,ます},たげ{る,よう},てや{る,ろう},た{る,ろ,ろう}}",
    # These three are requests, though they are put as questions.
    "may_i": "Tて{,も}{いい,ええ,よい,大丈夫,ok}{,ですか,っすか,かな,かしら,か,でしょうか}",
    "will_you": "Tて{くれ{る,ない,ん,へん,ますか},もらえ{る,ない,ますか},もらっていい{,ですか}}",
    "shall_we": "LETS{う,っ,}か,MASU{ましょうか,ません,ませんか,ますか}",
}


def in_moods(plain: str, moods: list[str]) -> str:
    forms = ",".join(_MOODS[mood] for mood in moods)
    for name, stem in zip(("PLAIN", "MASU", "LETS", "MAKE", "ORDER", "T"), _stems(plain), strict=True):
        forms = forms.replace(name, stem)
    return "{" + forms + "}"


def _stems(plain: str) -> tuple[str, ...]:
    if plain.endswith("する"):
        return plain, *(plain[:-2] + ending for ending in ("し", "しよ", "させ", "しろ", "し"))
    root = plain[:-1]
    if plain.endswith("る") and root[-1] in _BEFORE_ICHIDAN_RU:
        return plain, *(root + ending for ending in ("", "よ", "させ", "ろ", ""))
    a, i, e, o, t = _GODAN[plain[-1]]
    return plain, *(root + ending for ending in (i, o, a + "{せ,し}", e, t))
