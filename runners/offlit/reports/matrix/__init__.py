"""`offlit report`: results as a feature x toolchain matrix, in one HTML page or in Markdown."""
