"""What a person would see at a glance, measured in the page. Each script returns what is wrong."""

_NAME = "const name = node => node.ariaLabel || node.textContent.slice(0, 30) || node.id || node.tagName;"

SCROLLING = f"""() => {{
    {_NAME}
    const scrolls = (node, overflow, size) => node[`scroll${{size}}`] > node[`client${{size}}`] + 1
        && (node === document.documentElement || /auto|scroll/.test(getComputedStyle(node)[overflow]));
    return [...document.querySelectorAll("*")]
        .filter(node => scrolls(node, "overflowY", "Height") || scrolls(node, "overflowX", "Width"))
        .map(node => `${{node.id || node.tagName}} scrolls: ${{node.scrollHeight}} px high`);
}}"""

# Off the screen, cut off by a box that it is in, or under something else.
OUT_OF_SIGHT = f"""nodes => {{
    {_NAME}
    const isInside = (a, b) => a.left > b.left - 1 && a.top > b.top - 1
        && a.right < b.right + 1 && a.bottom < b.bottom + 1;
    const isWhole = node => {{
        const box = node.getBoundingClientRect();
        for (let outer = node.parentElement; outer.parentElement; outer = outer.parentElement) {{
            const clips = getComputedStyle(outer).overflow !== "visible";
            if (clips && !isInside(box, outer.getBoundingClientRect())) return false;
        }}
        return isInside(box, new DOMRect(0, 0, innerWidth, innerHeight))
            && node.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    }};
    return nodes.filter(node => !isWhole(node)).map(node => `${{name(node)}} is not wholly in sight`);
}}"""

# WCAG's smallest target.
TOO_SMALL_TO_TAP = f"""nodes => {{
    {_NAME}
    return nodes
        .filter(node => Math.min(node.offsetWidth, node.offsetHeight) < 24)
        .map(node => `${{name(node)}} is too small to tap`);
}}"""

_COLORS = """
    const parse = color => color.match(/[\\d.]+/g).map(Number);
    const over = ([r, g, b, alpha = 1], below) => [r, g, b].map((c, i) => c * alpha + below[i] * (1 - alpha));
    const behind = node => node
        ? over(parse(getComputedStyle(node).backgroundColor), behind(node.parentElement))
        : [255, 255, 255];
    const linear = c => c <= 10 ? c / 255 / 12.92 : ((c / 255 + 0.055) / 1.055) ** 2.4;
    const luminance = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
"""

BRIGHTNESS = f"() => {{ {_COLORS} return luminance(behind(document.body)); }}"

# WCAG's AA: 4.5 to 1, or 3 for large text.
FAINT_TEXT = f"""() => {{
    {_COLORS}
    const texts = [...document.body.querySelectorAll("*")]
        .filter(node => node.checkVisibility() && node.getBoundingClientRect().width > 1)
        .flatMap(node => node.matches("input")
            ? [[node, null, "what is typed"], [node, "::placeholder", node.placeholder]]
            : [...node.childNodes].filter(each => each.data?.trim()).map(each => [node, null, each.data]));
    if (!texts.length) return ["There is no text"];
    return texts.flatMap(([node, part, text]) => {{
        const [style, paper] = [getComputedStyle(node, part), behind(node)];
        const pair = [over(parse(style.color), paper), paper].map(color => luminance(color) + 0.05);
        const ratio = Math.max(...pair) / Math.min(...pair);
        const least = parseFloat(style.fontSize) >= 24 ? 3 : 4.5;
        return ratio < least ? [`${{text}}: ${{ratio.toFixed(1)}}`] : [];
    }});
}}"""
