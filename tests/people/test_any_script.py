"""Recall finds a memory by its words, whatever the script."""

import pytest

from simyard.people.memory import Memory
from simyard.people.ranking import MemoryIndex

# A question, the memory that answers it, and two newer ones.
CASES = {
    "Chinese": ("备用钥匙放在哪里？", "我把备用钥匙放在红色花盆下面。", "我小时候住在海边。", "儿子在城里上大学。"),
    "one character": ("狗呢？", "邻居家的狗很爱叫。", "今年的桃子特别甜。", "屋顶有一处漏水。"),
    "Japanese": (
        "予備の鍵はどこですか？",
        "予備の鍵は植木鉢の下にあります。",
        "昨日は雨でした。",
        "姉は来月結婚します。",
    ),
    "Korean": ("열쇠가 어디 있어요?", "열쇠는 화분 밑에 두었다.", "어제는 비가 왔다.", "누나가 다음 달에 결혼한다."),
    "Thai": ("กุญแจอยู่ที่ไหน", "ฉันวางกุญแจไว้ใต้กระถาง", "เมื่อวานฝนตกทั้งวัน", "พ่อชอบเล่นหมากรุก"),
    "Hindi": ("चाबी कहाँ है?", "चाबी गमले के नीचे है।", "चाचा बीमार है।", "कल बारिश हुई।"),
    "Russian": ("Где ключи?", "Ключ лежит под горшком.", "Вчера шёл дождь.", "Сестра выходит замуж."),
    "Arabic": ("أين المفتاح؟", "وضعت مفتاح البيت تحت الزهرية.", "أمطرت أمس.", "أختي ستتزوج."),
    "Hebrew": ("איפה המפתח?", "שמתי מפתח מתחת לעציץ.", "אתמול ירד גשם.", "אחותי גרה בעיר."),
    "mixed": ("Where is the iPad?", "我把iPad放在桌上。", "昨天下了雨。", "我在学二胡。"),
}


@pytest.mark.parametrize("script", CASES)
def test_the_memory_that_shares_the_questions_words_comes_first(script):
    question, *texts = CASES[script]
    index = MemoryIndex()
    index.extend(Memory(number, "one", 3600 * number, "seed", text, 5) for number, text in enumerate(texts))
    assert index.best(question, 20_000, 1)[0].text == texts[0]
