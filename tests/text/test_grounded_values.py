"""Each row: a passage, rewordings that must pass, and alterations that must not. Several are separated by ¦."""

# ruff: noqa: E501
# fmt: off

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autodream.text.values.support import Support

THURSDAY = date(2026, 11, 26)

NUMBERS = [
    ("Signed at £18,400.", "£18400 ¦ 18,400 GBP ¦ £18.4k ¦ 18.400 £ ¦ 18 400 £", "£18,500 ¦ £400 ¦ £18 ¦ $18,400 ¦ £1,840"),
    ("Budget is 18k.", "18,000 ¦ eighteen thousand ¦ 1.8万", "180,000 ¦ 18m ¦ nineteen thousand"),
    ("They raised $2.5m.", "$2.5 million ¦ 2,500,000 dollars ¦ 250万美元", "$25 million ¦ €2.5m ¦ $2.5bn"),
    ("It costs two thousand five hundred.", "2,500 ¦ 2.5k", "2,000 ¦ 500 ¦ 5"),
    ("We have a hundred and twenty seats.", "120 seats", "100 seats ¦ 20 seats"),
    ("Keep them for thirty-five days.", "35 days ¦ 5 weeks ¦ a 35-day limit", "30 days ¦ 5 days ¦ 35 weeks ¦ thirty days"),
    ("He takes two tablets with a meal.", "2 tablets ¦ two tablets", "1 tablet ¦ three tablets ¦ 3 tablets"),
    ("A tablet twice a day.", "1 tablet 2x daily", "3x daily"),
    ("Ann, Bo and Cy came.", "three people came", "forty people came"),
    ("A thirty second timeout; half of them fail.", "30 s ¦ 50%", "32 s ¦ 60%"),
    ("Once daily, 50p each, reviewed quarterly.", "1x daily ¦ £0.50 ¦ every 3 months", "11x daily ¦ £50"),
    ("He is 6ft 2; build, then ship.", "6'2 ¦ 1) build 2) ship", "6'3"),
    ("Order two dozen.", "24", "12"),
    ("It takes half an hour.", "30 minutes ¦ 0.5 h", "20 minutes"),
    ("It runs for one and a half hours.", "90 min ¦ 1.5 hours", "60 min"),
    ("Paid every fortnight.", "every 2 weeks ¦ every 14 days", "every 3 weeks"),
    ("The limit is 10 GB.", "10GB ¦ 10 gigabytes", "10 MB ¦ 100 GB"),
    ("The dose is 5 mg.", "5mg", "5 g ¦ 50 mg ¦ 0.5 mg"),
    ("Humidity stays under forty-five per cent.", "45% ¦ 45 percent ¦ 0.45", "54% ¦ 40%"),
    ("Sample rate is 0.25.", "25%", "250 ¦ 2.5%"),
    ("The freezer is at -18 degrees.", "−18 °C ¦ minus 18", "-8 °C ¦ 18 degrees ¦ 18 °C"),
    ("The cellar is at 12 degrees.", "12 °C", "-12 °C"),
    ("It costs £4.50.", "£4.5 ¦ 4,50 £ ¦ 4.50", "£45 ¦ £4.05"),
    ("Quotes run between 1000 and 2000.", "1000-2000 ¦ 1,000–2,000 ¦ 1k to 2k", "1000-3000"),
    ("Expect 5-10k users.", "5,000 to 10,000 users", "50,000 users"),
    ("It is on the third floor.", "3rd floor ¦ floor 3", "4th floor"),
    ("Their twenty-first anniversary.", "21st anniversary", "20th anniversary"),
    ("We run Python 3.10.", "Python v3.10 ¦ py3.10", "Python 3.1 ¦ Python 3.11 ¦ Python 3.10.2"),
    ("Pinned to version 2.14.4.", "v2.14.4", "v2.14.5 ¦ v2.14 ¦ v14.4"),
    ("The gateway is 10.0.12.7.", "gateway: 10.0.12.7", "10.0.12.70 ¦ 10.0.12.1 ¦ 10.0.12"),
    ("Open ports 80,8080.", "80 and 8080", "808"),
    ("The postcode is 01234.", "postcode 01234", "postcode 1234"),
    ("9 Nov > 10:30\nBackups are kept for 35 days.", "35 days", "30 days ¦ 10 days ¦ 9 days"),
    ("In March 20 people came.", "20 people came in March", "21 people came in March"),
    ("Call 555-0177 or 556-0101.", "555 0177 ¦ 5550177", "555-0178 ¦ 555-0101 ¦ 0177 ¦ 555-017"),
    ("Ring +44 20 7946 0958.", "+442079460958 ¦ 020 7946 0958 ¦ +44 (0)20 7946-0958", "+44 20 7946 0959 ¦ 7946 0958"),
    ("Ring (415) 555-0132.", "415-555-0132 ¦ 415.555.0132", "+1 415 555 0132 ¦ 415-555-0123"),
    ("Die Miete beträgt 1.250,50 Euro.", "€1,250.50 ¦ 1250,5 €", "1.250 Euro ¦ $1,250.50"),
    ("Es kommen zweihundertfünfzig Gäste und einundzwanzig Kinder.", "250 guests, 21 children", "200 Gäste ¦ 20 Kinder"),
    ("Le loyer est de quatre-vingt-dix-sept euros.", "97 €", "80 € ¦ 17 € ¦ 90 €"),
    ("Le budget est de 12 500 €.", "€12,500 ¦ 12500 euros", "500 € ¦ 12 600 €"),
    ("Son treinta y cinco días y dos mil euros.", "35 días ¦ 2.000 €", "30 días ¦ 1.000 €"),
    ("Costa duemilacinquecento euro, consegna in tre giorni.", "2.500 € ¦ 3 days", "2.000 € ¦ 4 giorni"),
    ("São vinte e três caixas por trezentos euros.", "23 caixas ¦ 300 €", "20 caixas ¦ 30 €"),
    ("Аренда стоит сорок пять тысяч рублей.", "45 000 ₽ ¦ 45 тыс. руб. ¦ 45k RUB", "40 000 ₽ ¦ 45 ₽"),
    ("Храним не больше двадцати одного дня.", "21 день ¦ 3 недели", "20 дней"),
    ("预算三万五，交期二十五天。", "预算 35000，25 天 ¦ 3.5万 ¦ 35k", "预算 30000 ¦ 20 天 ¦ 交期十五天"),
    ("起订量是 30 公斤，满两百元包邮。", "30000 克 ¦ 三十公斤 ¦ 60 斤 ¦ ¥200", "30 克 ¦ 3000 克 ¦ 满三百元"),
    ("湿度百分之四十五以下，播一个半小时。", "45% ¦ 90 分钟 ¦ 千万别忘，十分重要", "40% ¦ 2 小时"),
    ("手机 13800138000。", "138-0013-8000 ¦ 138 0013 8000", "13800138001"),
    ("家賃は8万5千円で、契約は二年です。", "85,000円 ¦ ¥85000 ¦ 2 years ¦ 24ヶ月", "80,000円 ¦ 3年"),
]
TIMES = [
    ("Standup is at 09:15.", "9:15 ¦ 9.15am ¦ 9h15 ¦ 9:15 Uhr ¦ 上午9点15分", "09:50 ¦ 21:15 ¦ 9:15 pm ¦ 9am ¦ 15:09"),
    ("Dinner is at 7pm.", "19:00 ¦ 7 p.m. ¦ at 7 ¦ 19h ¦ 晚上七点 ¦ 午後7時", "07:00 ¦ 7am ¦ 19:30 ¦ 20:00 ¦ 晚上八点"),
    ("Nothing before half nine or after three.", "09:30 ¦ 15:00 ¦ 3pm", "09:15 ¦ 10:30 ¦ 16:00"),
    ("We leave at quarter to six.", "17:45 ¦ 5:45", "18:15 ¦ 18:45"),
    ("It starts at ten past eight and ends at noon.", "08:10 ¦ 12:00", "08:20 ¦ 13:00"),
    ("We meet at nine thirty.", "9:30", "9:00 ¦ 10:30"),
    ("The shop is open 9-5.", "09:00–17:00 ¦ 9am to 5pm", "09:00–18:00"),
    ("Open 14:00-16:30.", "2-4:30pm ¦ from 2pm to 4.30pm", "3-4:30pm"),
    ("We have 8 chairs.", "8 chairs", "08:00"),
    ("Wir treffen uns um halb zehn, Ende 18 Uhr.", "9:30 Uhr ¦ 6pm", "10:30 Uhr ¦ 19 Uhr"),
    ("Um 3:30 am Montag.", "15:30", "16:30"),
    ("Le cours est à 14h30, fin à cinq heures et quart.", "2:30pm ¦ 17h15", "14h45 ¦ 17h30"),
    ("La cita es a las cuatro y media de la tarde.", "16:30", "04:30 ¦ 16:15"),
    ("Apre alle otto e un quarto.", "8:15", "8:30"),
    ("Fecha às sete e meia da noite.", "19h30", "20h30"),
    ("Созвон в семь вечера, обед в половине второго.", "19:00 ¦ 13:30", "07:00 ¦ 14:30"),
    ("每周五晚上八点半直播。", "20:30 ¦ 8:30 pm", "08:30 ¦ 20:00 ¦ 晚上九点半 ¦ 每周三"),
    ("会議は午後3時15分からです。", "15:15", "03:15 ¦ 15:30"),
]
DATES = [
    ("Sale el miércoles 2 de diciembre.", "antes del miércoles 2 ¦ Wed 2 ¦ mercredi 2", "el miércoles 9 ¦ 2 maletas"),
    ("Signed it.", "2026-11-26 ¦ 26 Nov 2026 ¦ 11/26/2026 ¦ 26.11. ¦ November 2026 ¦ in 2026", "2026-11-27 ¦ 2025-11-26 ¦ in 2027"),
    ("She flies tomorrow.", "2026-11-27 ¦ Friday 27 November ¦ Nov 27th ¦ on the 27th", "2026-11-28 ¦ 2026-12-27 ¦ 2026-11-25"),
    ("It ships the day after tomorrow.", "2026-11-28", "2026-11-27"),
    ("It broke yesterday.", "25 November", "24 November"),
    ("The review is on Monday.", "2026-11-30 ¦ 2026-11-23 ¦ Mondays", "2026-12-01 ¦ 2026-12-07 ¦ on Tuesday"),
    ("The review is next Friday.", "2026-12-04 ¦ 2026-11-27", "2026-11-20 ¦ 2026-12-11 ¦ Saturday"),
    ("Thursday 26 November\nSigned it.", "2026-11-26", "2026-12-03 ¦ 2026-11-19 ¦ 2027-11-26"),
    ("The concert is in two weeks.", "10 December 2026 ¦ in December", "11 December ¦ 12 November ¦ 3 December"),
    ("It began three days ago.", "2026-11-23", "2026-11-29 ¦ 2026-11-03"),
    ("The trial ends in a month.", "2026-12-26", "2027-01-26"),
    ("They married 12 years ago.", "married in 2014", "married in 2015"),
    ("It moves next week.", "week of 30 November ¦ 2026-12-03", "2026-12-08 ¦ 2026-11-17"),
    ("We paint this weekend.", "28-29 November ¦ Saturday", "27 November"),
    ("He retires at the end of the month.", "2026-11-30 ¦ end of November", "2026-11-29 ¦ end of December ¦ 2026-12-31"),
    ("Prices rise next month, and again next year.", "December 2026 ¦ 2026-12 ¦ in 2027", "January 2027 ¦ in 2028"),
    ("It is due on the 3rd.", "3 December", "4 December ¦ 3 January"),
    ("Launch is 8 February.", "2027-02-08 ¦ Feb 8, 2027 ¦ 8/2/2027 ¦ 2027年2月8日", "2026-02-08 ¦ 2028-02-08 ¦ 8 March ¦ 18 February"),
    ("It runs to 30 June 2027.", "2027-06-30 ¦ 30/06/27 ¦ June 2027 ¦ 06/2027 ¦ until June", "30 June 2026 ¦ 30 July 2027 ¦ 3 June ¦ until July"),
    ("Away 14 to 29 January with 3 bags.", "2027-01-14 to 2027-01-29 ¦ January 14–29", "2027-01-03 ¦ 15 to 29 January ¦ 14-28 January"),
    ("Her birthday is 23 March; nudge ten days ahead.", "13 March", "10 March ¦ 14 March"),
    ("Born Aug 3 '91; last winter was hard.", "3 August 1991 ¦ winter 2025", "3 August 1992 ¦ winter 2027"),
    ("gym mon/wed/fri", "Monday, Wednesday and Friday", "Tuesday"),
    ("每周一、三、五直播。", "Monday, Wednesday and Friday", "Tuesday"),
    ("Due 12/4.", "4 December ¦ 12 April", "5 December"),
    ("anniversary is 6 may", "6 May", "7 May"),
    ("Version 2 is unstable.", "v2 may break", "2 May"),
    ("Due on the twenty-third of March.", "23 March", "20 March"),
    ("Die Abgabe ist übermorgen, die Feier am 5. März.", "28.11.2026 ¦ 5 March 2027", "27.11.2026 ¦ 5. Mai"),
    ("Der Termin ist nächsten Dienstag.", "1. Dezember ¦ Tuesday", "2. Dezember ¦ Mittwoch"),
    ("Livraison dans trois jours, congé du 1er au 5 février.", "29 novembre ¦ 2027-02-01 ¦ 5 févr. 2027", "30 novembre ¦ 6 février"),
    ("La boda es el 12 de abril de 2027; llega mañana.", "2027-04-12 ¦ 27 de noviembre", "12 de mayo de 2027 ¦ 28 de noviembre"),
    ("La visita è lunedì prossimo, il saldo tra due settimane.", "30 novembre ¦ 10 dicembre", "23 novembre ¦ 11 dicembre"),
    ("Chegou ontem; a prova é na próxima terça-feira.", "25 de novembro ¦ 1º de dezembro", "24 de novembro ¦ 2 de dezembro"),
    ("Отпуск с 3 января, встреча в следующую среду.", "03.01.2027 ¦ 2 декабря ¦ в январе ¦ Wednesday", "3 февраля ¦ 3 декабря ¦ во вторник"),
    ("祁师傅下周五来，货三天后到。", "2026-12-04 ¦ 12 月 4 日（周五） ¦ 11月29日 ¦ Friday", "2026-11-27 ¦ 12月5日 ¦ 11月30日"),
    ("许可证明年八月十九号到期。", "2027-08-19 ¦ 2027 年 8 月 19 日", "2027-08-18 ¦ 2028-08-19 ¦ 九月十九号"),
    ("来週の月曜日に提出、明後日は休み。", "11月30日 ¦ 2026/11/28", "12月7日 ¦ 2026/11/27"),
]
LITERALS = [
    ("See https://docs.example.com/api/v2/intro.", "docs.example.com/api/v2/intro ¦ on docs.example.com ¦ [docs](https://docs.example.com/api/v2/intro) ¦ /api/v2/intro", "https://docs.example.org/api/v2/intro ¦ https://docs.example.com/api ¦ http://docs.example.com/api/v2/intro ¦ example.com"),
    ("The site is shop.example.com.au, port 8443.", "https://shop.example.com.au ¦ shop.example.com.au:8443", "shop.example.com ¦ shop.example.com.au:443 ¦ site is shop.example.com"),
    ("Write to p.nkemi@example.com.", "P.Nkemi@example.com ¦ <p.nkemi@example.com>", "nkemi@example.com ¦ p.nkemi@example.co"),
    ("It lives in /srv/app/bin/deploy.sh.", "`/srv/app/bin/deploy.sh` ¦ deploy.sh ¦ `deploy.sh`", "/srv/app ¦ /app/bin/deploy.sh ¦ /srv/App/bin/deploy.sh ¦ deploy.py"),
    (r"Saved to C:\Users\mira\notes.", r"in C:\Users\mira\notes", r"D:\Users\mira\notes"),
    ("Use `git push --force-with-lease` and chmod -R.", "`--force-with-lease` ¦ `chmod -R`", "`git push --force` ¦ `chmod -r` ¦ `git pull`"),
    ("Clone example.com/acme/tool.git to _/srv/x/tool_", "example.com/acme/tool ¦ /srv/x/tool", "example.com/acme/to"),
    ("Pnpm for new repos, on node.", "`pnpm` ¦ Node.js", "`npm`"),
    ("Order DF-20931, region eu-west-1, flat 4B.", "PO DF-20931 ¦ DF 20931 ¦ eu-west-1", "DG-20931 ¦ DF-20913 ¦ eu-east-1 ¦ flat 4C"),
    ("Commit a3f9c2e sets API_BASE_URL in src/app/config.", "a3f9c2e ¦ API_BASE_URL", "a3f9d2e ¦ API_HOST_URL ¦ src/web/config"),
    ("Snacks cost 5 euros a month.", "e.g. nuts, i.e. food, etc. ¦ z.B. 5 €/Monat ¦ p.ej. y/o ¦ café/thé ¦ 5 € /month ¦ U.S. and/or U.K.", "see snacks.md"),
    ("配置在/etc/shop/erp.conf里，网址是shop.example.cn。", "配置：/etc/shop/erp.conf ¦ 见shop.example.cn", "配置在/etc/shop/crm.conf里 ¦ 见shop.example.com"),
]
# fmt: on
ROWS = NUMBERS + TIMES + DATES + LITERALS


def lacks(text, passage):
    return Support([(passage, THURSDAY)]).lacks(f"Note that {text}")


@pytest.mark.parametrize(("passage", "good", "bad"), ROWS, ids=[row[0][:30] for row in ROWS])
def test_rewordings_pass_and_alterations_do_not(passage, good, bad):
    refused = [text for text in (passage, *good.split(" ¦ ")) if lacks(text, passage)]
    passed = [text for text in bad.split(" ¦ ") if not lacks(text, passage)]
    assert (refused, passed) == ([], [])


@pytest.mark.parametrize(
    ("text", "passage"),
    [
        ("The port is 80.", "The port is 80.5 or so"),
        ("Visit example.com", "Visit example.com.au"),
        ("400 a day", "£18,400 a day"),
    ],
)
def test_a_copy_that_cuts_a_value_short_is_refused(text, passage):
    assert Support([(passage, THURSDAY)]).lacks(text)


def test_a_label_before_a_copied_sentence_is_still_checked():
    assert Support([("Rent is due.", THURSDAY)]).lacks("Flat 12: Rent is due.") == ["12"]


def test_an_entry_keeps_its_values_but_its_tomorrow_is_not_counted_from_tonight():
    support = Support([("It is confirmed.", THURSDAY)], ["Launch is 8 February at £640; ask tomorrow."])
    assert support.lacks("Launch: 2027-02-08, £640") == []
    assert support.lacks("Ask on 2026-11-27") == ["2026-11-27"]


PIECES = "0 1 12 31 99 2026 9999999999 - . , : / % £ ` @ http:// May may pm k 万 十 两 点 月 年 周 half past two hundred days next Friday in ² İ ٣ the"


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*PIECES.split(), " ", " ", " ", " "]), max_size=14).map("".join))
def test_any_text_supports_itself(text):
    assert lacks(text, text) == []
