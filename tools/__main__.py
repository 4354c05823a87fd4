from tools import environments, settings

for path, text in (environments.FILES | settings.FILES).items():
    path.write_text(text, encoding="utf-8")
