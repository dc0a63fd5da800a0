"""Sentences for the encoder. Each is about something else, so that no two vectors are close."""

BY_PART = {
    "latin": "My grandmother grows tomatoes on the balcony.",
    "greek": "Το πλοίο για το νησί φεύγει στις οκτώ.",
    "cyrillic": "Вчера мы весь вечер играли в шахматы.",
    "armenian-georgian": "Եղբայրս բժիշկ է աշխատում հիվանդանոցում։",
    "hebrew": "שכחתי את המפתחות בתוך המכונית.",
    "arabic": "أُحِبُّ شرب القهوة في الصباح الباكر.",
    "indic": "कल हमारी गणित की परीक्षा है।",
    "southeast-asian": "ช้างกำลังอาบน้ำอยู่ในแม่น้ำ",
    "ethiopic": "ዛሬ ገበያው በጣም ተጨናንቋል።",
    "hangul": "주말에 친구와 영화를 보러 갔어요.",
    "han": "这家图书馆晚上九点关门。",
}
"""Each needs that part of the vocabulary, and no other but the common one."""

SENTENCES = (
    *BY_PART.values(),
    "¿Quién rompió la ventana del salón?",
    "Die Straßenbahn hat schon wieder Verspätung!",
    "Mẹ tôi nấu phở rất ngon.",
    "Işıkları kapat, İpek uyuyor.",
    "Żółty ptak śpiewa na gałęzi.",
    "მთებში ბევრი თოვლი მოვიდა.",
    "من می\u200cخواهم نقاشی یاد بگیرم.",
    "আমার ফোনের ব্যাটারি শেষ হয়ে গেছে।",
    "என் தங்கை நன்றாக நடனம் ஆடுவாள்.",
    "猫がソファーの上で寝ています。",
    "The Wi-Fi password is пароль密码123.",
    "Happy birthday!!! 🎂🎉🎈",
    "She wants to be an astronaut 👩🏽\u200d🚀",
    "🇧🇷 beat 🇯🇵 3–1 ⚽\ufe0f",
    "😭😭💔",
    "  the   printer\tis\r\nout of\xa0paper\u3000again ",
    "zero\u200bwidth soft\xadware\x00 has\x1b a\ufeff bug\u202e",
    "Le the\u0301a\u0302tre e\u0301tait ferme\u0301 a\u0300 Noe\u0308l.",
    "Ｔｈｅ ﬁnal 𝐩𝐫𝐢𝐜𝐞 is ½ of €２０",
    "Runes such as ᚠᚢᚦ were carved in stone.",
    "",
)
