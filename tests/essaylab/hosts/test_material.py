import markdown

from essaylab.hosts import material

LINK = '<a href="https://example.org" class="md-source" data-md-component="source">'
BUNDLE = '<script src="assets/javascripts/bundle.js"></script>'


def test_code_samples_that_quote_the_theme_are_left_alone():
    samples = f'`{LINK}` `"navigation.instant"` `<p class="el-subtitle">`\n\n    {LINK}'
    content = markdown.markdown(samples)
    quiet = '<a href="https://example.org" class="md-source">'
    assert material.adapt(LINK + content + BUNDLE) == quiet + content + BUNDLE
    material.drop_subtitle(meta := {"subtitle": "Kept"}, content)
    assert meta == {"subtitle": "Kept"}
