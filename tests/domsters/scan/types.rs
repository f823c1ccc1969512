//! What kind of page it is.

use super::creature;

#[track_caller]
fn is(page_type: &str, page: &str) {
    assert_eq!(creature(page).page_type, page_type, "{page}");
}

#[test]
fn what_a_page_declares_tells_its_type() {
    let linked = |types| format!(r#"<script type="application/ld+json">{{"@type" : {types}, broken</script><p>Hola"#);
    is("news", &linked(r#"["Thing", "NewsArticle"]"#));
    is("game", &linked(r#""VideoGame", "name": "Product Store Offer""#));
    is("social", "<div itemscope itemtype='http://schema.org/DiscussionForumPosting'>Hej</div>");
    is("video", "<META PROPERTY='og:type' CONTENT='video.other'><p>Ciao");
    is("docs", "<meta name=generator content='mkdocs-1.6'><p>Olá");
    is("hacker", "<link rel=canonical href='https://codeberg.org/a/b'><p>Hi");
}

#[test]
fn so_does_what_it_holds_in_any_language() {
    is("shop", "<title>Чайник</title><b>1 990 ₽</b><b>2 490 ₽</b><b>990 ₽</b><button>В корзину</button>");
    is("login", "<title>ようこそ</title><form><input name=u><input type=PASSWORD></form>");
    is("docs", "<title>parse</title><pre>parse(a)</pre><pre>parse(b)</pre>");
    is("news", "<title>今日のニュース</title><p class=byline>山田</p>");
    is("search", "<title>Buho</title><form><input type=search name=q></form>");
    is("game", "<title>Serpiente</title><canvas></canvas>");
    is("video", "<title>Mon chat</title><video src=chat.webm></video>");
    is("hacker", "<title>Index of /pub</title><a href=..>Parent</a>");
    is("blog", "<title>Mi huerto</title><p>Hoy planté tomates.</p>");
}

#[test]
fn a_password_field_counts_for_less_in_a_larger_page() {
    let page = |products| {
        let products = "<a class=product href=/p><span class=price>$5</span></a>".repeat(products);
        format!("<title>Acme</title><input type=password><a href=/cart>Cart</a>{products}")
    };
    is("login", &page(1));
    is("shop", &page(120));
}

#[test]
fn a_manual_about_signing_in_is_not_a_login() {
    is("docs", "<title>Login</title><input name=q><pre>login(a)</pre><pre>login(b)</pre><a class=headerlink></a>");
}

#[test]
fn scripts_and_comments_are_not_the_page() {
    is(
        "blog",
        "<p>Notes</p><!-- <input type=password> --><script>write('<input type=password>')</script><p>A few words on what I did during the long summer holidays",
    );
}
